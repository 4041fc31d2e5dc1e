import { type Candidate, type Keywords, rarityOf, weightOfQuery } from "./rank.ts";

/** With this share of words in common, a text bears on a query however common they are. */
const AMPLE_OVERLAP = 0.5;
/** With this share, it does if one of them is telling. Without a vector, nothing else can find it for a wordy query. */
const SLIGHT_OVERLAP = { withVector: 0.15, without: 0.08 };
/** A term is telling if few entries hold it: no more than this many, or this share. */
const TELLING = { entries: 3, share: 0.1 };
/** Shares of a query's weight. Below the first, one word in common is chance. From the second, words need no backing. */
const COVERED = { some: 0.33, most: 0.6 };
/** Below this share of `related`, a cosine shows that the words in common are used of something else. */
const FAINTLY_RELATED = 0.5;

/** The share of the shorter text's words that the other has too. */
export function overlapOf({ asked }: Keywords, { counts, length }: Candidate): number {
  return counts.size / Math.max(1, Math.min(asked, length));
}

/** Whether an entry may enter a prompt unasked. `related` is the model's own measure of that. */
export function isRelevant(keywords: Keywords, candidate: Candidate, related = Infinity): boolean {
  if ((candidate.cosine ?? 0) >= related) return true;
  const few = Math.max(TELLING.entries, TELLING.share * keywords.size);
  const isTelling = [...candidate.counts.keys()].some((term) => (keywords.holders.get(term) ?? 0) <= few);
  const slight = candidate.cosine === undefined ? SLIGHT_OVERLAP.without : SLIGHT_OVERLAP.withVector;
  return overlapOf(keywords, candidate) >= (isTelling ? slight : AMPLE_OVERLAP);
}

/** Whether an entry may stand as the answer. That asks more than `isRelevant`, since no model will pass over it. */
export function isConvincing(keywords: Keywords, candidate: Candidate, related = Infinity): boolean {
  const { counts, cosine } = candidate;
  const rarities = [...counts.keys()].map((term) => rarityOf(keywords.holders.get(term) ?? 0, keywords.size));
  const covered = rarities.reduce((sum, rarity) => sum + rarity, 0) / weightOfQuery(keywords);
  if (covered >= COVERED.most || (cosine ?? 0) >= related) return true;
  if (cosine !== undefined && cosine < FAINTLY_RELATED * related) return false;
  return covered >= COVERED.some || (counts.size > 1 && isRelevant(keywords, candidate, related));
}
