import type { Place } from "./collection.ts";

/** What the searched shelves say of a query's terms. */
export interface Keywords {
  /** How many different terms the query has. */
  asked: number;
  /** For each of them that occurs, how many entries hold it. */
  holders: ReadonlyMap<string, number>;
  size: number;
  meanLength: number;
}

export interface Candidate extends Place {
  /** How often it holds each of the query's terms. */
  counts: ReadonlyMap<string, number>;
  length: number;
  writtenAt: string;
  /** Undefined: it has no vector, or the query has none. */
  cosine: number | undefined;
}

/** BM25's k1 and b. */
export const SATURATION = 1.2;
const LENGTH_PENALTY = 0.5;
const MEANING_SHARE = 0.4;

export function rarityOf({ holders, size }: Keywords, term: string): number {
  const holding = Math.min(size, holders.get(term) ?? 0);
  return Math.log(1 + (size - holding + 0.5) / (holding + 0.5));
}

function bm25(keywords: Keywords, { counts, length }: Candidate): number {
  const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / keywords.meanLength);
  return [...counts].reduce((sum, [term, count]) => sum + (rarityOf(keywords, term) * count) / (count + damping), 0);
}

/** Best first, each with a score from 0 to 1. */
export function rank<Each extends Candidate>(
  candidates: readonly Each[],
  keywords: Keywords,
  _options: { recency: boolean; context: boolean },
): (Each & { score: number })[] {
  const best = Math.max(...candidates.map((each) => bm25(keywords, each))) || 1;
  return candidates
    .map((each) => ({
      ...each,
      score:
        ((1 - MEANING_SHARE) * bm25(keywords, each)) / best +
        MEANING_SHARE * Math.min(1, Math.max(0, each.cosine ?? 0)),
    }))
    .filter((each) => each.score > 0)
    .sort((a, b) => b.score - a.score);
}
