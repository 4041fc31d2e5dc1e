import type { Neighbour } from "../../../core/embeddings/nearest.ts";
import type { Space } from "../../../core/embeddings/space.ts";
import { similarity, type Vector } from "../../../core/embeddings/vector.ts";
import { passingVectors } from "../../../core/traffic/vectors.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { CorrectionIndex } from "../index/correction-index.ts";
import { meaningOf } from "./embeddable.ts";

/** More could not be embedded within the time that a read waits for vectors. */
const MOST_UNSTORED = 100;
const EMBEDDING_BUDGET_MS = 1500;

/** The corrections that a read takes to be in service: today's, a past moment's, or those after an approval. */
export interface Standpoint {
  /** Its `indexes` hold those corrections. */
  ctx: CorrectionsContext;
  /** When expiry is judged. */
  at: string;
  /** How near a vector is to those of them that have no stored vector, since they are not in service today. */
  measureUnstored?(space: Space, vector: Vector, domains: readonly string[] | undefined): Promise<Neighbour[]>;
}

export function supposing(
  ctx: CorrectionsContext,
  at: string,
  index: CorrectionIndex<Correction>,
  unstored: readonly Correction[],
): Standpoint {
  return {
    at,
    ctx: { ...ctx, indexes: { current: async () => index, refresh: async () => index } },
    async measureUnstored(space, vector, domains) {
      const wanted = unstored.filter(({ domain }) => domains?.includes(domain) ?? true).slice(0, MOST_UNSTORED);
      const vectors = await passingVectors(ctx, space, wanted.map(meaningOf), EMBEDDING_BUDGET_MS);
      return wanted.flatMap((correction) => {
        const own = vectors.get(meaningOf(correction));
        return own ? { itemId: correction.correctionId, similarity: similarity(vector, own) } : [];
      });
    },
  };
}
