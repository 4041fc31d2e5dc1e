import { settingsOf } from "../../../core/settings/settings.ts";
import { type Asked, readConversation } from "../../../text/conversation.ts";
import { fitOf } from "../audience.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, hasExpired } from "../correction.ts";
import type { CorrectionIndex } from "../index/correction-index.ts";
import type { ServingScope } from "../index/scope.ts";
import { shownTo } from "../public-part.ts";
import { hasBegun } from "../standing.ts";
import { Consultation, sharedTimeout } from "./locate.ts";
import { choose, contendersFor } from "./search.ts";

/** In one prompt. A domain has fewer, so this binds only a request that spans many. */
const MOST_ALWAYS_SERVED = 50;

export interface Found {
  /** In service, best first, as the caller may see them. */
  corrections: Correction[];
  /** The rules that are served with every request, less those that are among `corrections`. */
  always: Correction[];
  /** How many more would have been found had they not expired. */
  staleSkipped: number;
  /** Vectors were wanted and could not be had. */
  degraded: boolean;
}

/** Finds the corrections that bear on a conversation, by words and then by meaning. It records no outcome. */
export async function findCorrections(
  ctx: CorrectionsContext,
  asked: Asked,
  scope: ServingScope,
  limit: number,
): Promise<Found> {
  const { domains, attributes, now, accepts } = scope;
  const index = await ctx.indexes.current(ctx);
  const always = alwaysServed(index, scope);
  const depth = limit + always.length;
  const conversation = readConversation(asked);
  const models = new Consultation(ctx, sharedTimeout(ctx.config.searchTimeoutMs));
  const search = async (accepts: ServingScope["accepts"]) => {
    const within = { ...scope, accepts };
    const general = models.general(domains, accepts);
    const searcher = { index, scope: within, general, claims: models.claims(domains, accepts) };
    const contenders = await contendersFor(searcher, conversation, depth);
    const threshold = settingsOf(ctx.tenant).semanticRetrievalThreshold;
    const chosen = choose(
      contenders,
      depth,
      threshold === null || !general ? 0 : threshold - general.model().threshold,
    );
    return [...new Set([...index.answering(conversation, within), ...chosen])].slice(0, depth);
  };

  // One that is overridden leads to its rival, which may lack its keywords.
  const found = await search((each) => hasBegun(each, now) && fitOf(each.audience, attributes) !== "no");
  const staleSkipped = found.filter((correction) => hasExpired(correction, now)).length;
  const again = found.every(accepts) ? [] : await search(accepts);
  const ranked = inService(index, scope, [...found, ...again]);
  const limited = new Set(ranked.filter((each) => !each.always).slice(0, limit));
  const bearing = ranked.filter((each) => each.always || limited.has(each));

  const shown = (some: Correction[]) => some.map((each) => shownTo(ctx.caller, each));
  return {
    corrections: shown(bearing),
    always: shown(always.filter((rule) => !bearing.includes(rule))),
    staleSkipped,
    degraded: models.degraded,
  };
}

export function alwaysServed(index: CorrectionIndex<Correction>, scope: ServingScope): Correction[] {
  return index.alwaysServed(scope).slice(0, MOST_ALWAYS_SERVED);
}

/** What is served for these. A request that does not say who asks gets the general fact, and then its exceptions. */
function inService(index: CorrectionIndex<Correction>, scope: ServingScope, found: Correction[]): Correction[] {
  const above = ({ overriddenBy }: Correction) =>
    overriddenBy.flatMap(({ correctionId }) => index.get(correctionId) ?? []).filter(scope.accepts);
  const beneath = ({ audience, correctionId }: Correction) =>
    fitOf(audience, scope.attributes) === "maybe" ? index.outrankedBy(correctionId).filter(scope.accepts) : [];
  const served = found.flatMap((each) => (scope.accepts(each) ? [...beneath(each), each] : above(each)));
  return [...new Set([...served, ...served.flatMap(above)])];
}
