import { and, eq, ne, or } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import type { Context } from "../../../core/context.ts";
import { contains } from "../../../core/domain-scope.ts";
import { normalised, type Vector } from "../../../core/embeddings/vector.ts";
import type { Source } from "../../../core/sources/source.ts";
import { passagesOf, type Reading, versionOf } from "../../../core/sources/versions.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import { ExplainedError } from "../../../platform/errors.ts";
import { embedsClaims } from "../../../platform/models/local-models.ts";
import { paced } from "../../../platform/pace.ts";
import type { Correction } from "../correction.ts";
import { correctionColumns } from "../index/tenant-index.ts";
import { followersOf } from "./citations.ts";
import { proposalsFrom, type Says, whatIsSaidIn } from "./quotes.ts";
import { compare, touches } from "./touch/comparison.ts";
import type { VectorOf } from "./touch/signals.ts";

/** The corrections that a new version of their source leaves as true as they were. One that was edited since is not. */
export interface Untouched {
  has(correction: Correction): boolean;
  /** Whether the new version has the passages that a fact was proposed from. */
  says: Says;
}

/** For a version that says nothing, or cannot be read. */
export const ALL_TOUCHED: Untouched = { has: () => false, says: () => false };

/** Those that are in service, or out of it only for their source. */
export const restsOnItsPin = or(
  eq(corrections.status, "active"),
  and(eq(corrections.status, "quarantined"), eq(corrections.staleness, "source_changed")),
);

class NoMeaning extends Error {}

/** Compares a reading with each version that a correction is pinned to. It waits for a model, so hold no lock. */
export async function untouchedBy(
  ctx: Context,
  source: Source | undefined,
  reading: Reading | undefined,
): Promise<Untouched> {
  if (!source || !reading || reading.hash === source.hash || reading.content === null) return ALL_TOUCHED;
  if (!contains(ctx.caller.domains, source.domains)) return ALL_TOUCHED;
  const isBehind = and(restsOnItsPin, ne(corrections.sourceHash, reading.hash));
  const followers = await followersOf(ctx.db, [source], isBehind);
  const quotes = new Map((await proposalsFrom(ctx.db, source)).map((each) => [each.correctionId, each.passages]));
  const is = followers.length + quotes.size > 0 ? await passagesOf(reading) : undefined;
  if (!is) return ALL_TOUCHED;

  const versions = new Map<string, number>();
  const vectorOf = embedsClaims(ctx.config) ? embedderFor(ctx) : undefined;
  for (const pin of new Set(followers.map(({ sourceHash }) => sourceHash))) {
    const was = await passagesOf(await versionOf(ctx.db, source, pin));
    const comparison = was && (await compare(was, is));
    if (!comparison) continue;
    const ids = followers.filter(({ sourceHash }) => sourceHash === pin).map(({ correctionId }) => correctionId);
    const pinned = await ctx.db.select(correctionColumns).from(corrections).where(anyOf(corrections.correctionId, ids));
    for await (const correction of paced(pinned)) {
      const citing = { ...correction, quoted: quotes.get(correction.correctionId) };
      const isTouched = await touches(comparison, citing, vectorOf).catch(holdInDoubt);
      if (!isTouched) versions.set(correction.correctionId, correction.version);
    }
  }
  return {
    has: ({ correctionId, version }) => versions.get(correctionId) === version,
    says: await whatIsSaidIn(quotes.size > 0 ? is : []),
  };
}

function holdInDoubt(error: unknown): true {
  if (error instanceof NoMeaning) return true;
  throw error;
}

/** Reads each text once. After a failure it asks no more, so that a model which hangs costs one wait. */
function embedderFor({ claimEmbedder, config, tenant: { tenantId }, log }: Context): VectorOf {
  const known = new Map<string, Vector>();
  let hasFailed = false;
  return async (text) => {
    if (!known.has(text) && !hasFailed) {
      const signal = AbortSignal.timeout(config.verifierTimeoutMs);
      try {
        await claimEmbedder.load(signal);
        const [output] = await claimEmbedder.run([text], { tenantId, urgency: "query", signal });
        if (output) known.set(text, normalised(output));
      } catch (error) {
        if (!signal.aborted && !(error instanceof ExplainedError)) throw error;
        log.warn({ error }, "a source's change was read without its meaning, and holds what is in doubt");
        hasFailed = true;
      }
    }
    const vector = known.get(text);
    if (!vector) throw new NoMeaning();
    return vector;
  };
}
