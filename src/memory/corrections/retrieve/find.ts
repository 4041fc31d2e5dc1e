import { calibrationOf } from "../../../core/embeddings/calibration.ts";
import { consultVectors } from "../../../core/embeddings/consult.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import type { Asked } from "../../../text/conversation.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { inServiceAt } from "../index/scope.ts";
import { candidatesOf, choose, depthFor, needsVectors, weigh } from "./evidence.ts";
import { neighboursOf } from "./nearest.ts";
import type { Standpoint } from "./standpoint.ts";

export interface Found {
  /** In service, best first. */
  corrections: Correction[];
  /** How many more would have been found had they not expired. */
  staleSkipped: number;
  /** Vectors were wanted and could not be had, so these were found by their words alone. */
  degraded: boolean;
}

/** Finds the corrections that bear on a query, by words and then by meaning. It records no outcome. */
export async function findCorrections(
  ctx: CorrectionsContext,
  { query = "" }: Asked,
  domains: readonly string[] | undefined,
  limit: number,
  standpoint?: Standpoint,
): Promise<Found> {
  const index = await ctx.indexes.current(ctx);
  const scope = inServiceAt(domains, standpoint?.at);
  const inService = scope.accepts;

  const matching = index.search(query, { domains }, limit);
  const expired = matching.map((hit) => hit.claim).filter((correction) => !inService(correction));
  const hits = expired.length > 0 ? index.search(query, scope, limit) : matching;
  const byWords = { corrections: hits.map((hit) => hit.claim), staleSkipped: expired.length };
  if (!needsVectors(hits) || !index.hasClaims(domains)) return { ...byWords, degraded: false };

  const alsoIds = byWords.corrections.map(({ correctionId }) => correctionId);
  const { found, degraded } = await consultVectors(ctx, query, async (space, vector) => {
    const neighbours = await neighboursOf(ctx, space, vector, { domains, limit: depthFor(limit), alsoIds });
    neighbours.push(...((await standpoint?.measureUnstored?.(space, vector, domains)) ?? []));
    const candidates = candidatesOf(hits, neighbours, (id) => index.get(id));
    const model = calibrationOf(space.model);
    const threshold = settingsOf(ctx.tenant).semanticRetrievalThreshold ?? model.threshold;
    const weighed = weigh(query, candidates, model, threshold);
    const stale = choose(weighed, threshold, limit).filter((correction) => !inService(correction));
    const fresh = weighed.filter(({ claim }) => inService(claim));
    return { corrections: choose(fresh, threshold, limit), staleSkipped: new Set([...expired, ...stale]).size };
  });
  return { ...(found ?? byWords), degraded };
}
