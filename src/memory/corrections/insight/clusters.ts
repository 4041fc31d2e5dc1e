import { similarity, type Vector } from "../../../core/embeddings/vector.ts";
import { paced } from "../../../platform/pace.ts";
import { read, wordsOf } from "../../../text/statements.ts";
import { distinct, heaviest, isStrong, strongest, type Token, termsOf, totalWeight } from "../../../text/token.ts";

/** Of two texts' telling words, by weight. Above a half, so that "sick leave" and "annual leave" stay apart. */
const SHARED_WORDS = 0.58;
/** A longer text says what it is about in its rarest words. */
const MOST_WORDS = 30;
const WORDS_PER_KEYWORD = 3;
const MOST_KEYWORDS = 20;
const LONGEST_KEYWORD = 200;

export interface Point {
  text: string;
  vector?: Vector | undefined;
}

/**
 * Puts each point with the cluster whose first point is most like it, in meaning or in words, or has it begin one.
 * Give the most frequent first. Only a first point attracts others, so a chain of neighbours cannot join two subjects.
 */
export async function clustersOf<P extends Point>(points: readonly P[], threshold: number): Promise<P[][]> {
  const clusters: { first: P; words: Token[]; members: P[] }[] = [];
  for await (const point of paced(points)) {
    const words = tellingWords(point.text);
    const terms = termsOf(words);
    let best: { members: P[]; likeness: number } | undefined;
    for (const { first, words: theirs, members } of clusters) {
      const shared = totalWeight(theirs.filter(({ term }) => terms.has(term)));
      const share = shared && (2 * shared) / (totalWeight(words) + totalWeight(theirs));
      const nearness = point.vector && first.vector ? similarity(point.vector, first.vector) : 0;
      const likeness = Math.max(nearness / threshold, share / SHARED_WORDS);
      if (likeness >= (best?.likeness ?? 1)) best = { members, likeness };
    }
    if (best) best.members.push(point);
    else clusters.push({ first: point, words, members: [point] });
  }
  return clusters.map(({ members }) => members);
}

/** Phrases by which each of the texts would find a correction, and no more of them than that takes. */
export function keywordsFor(texts: readonly string[]): string[] {
  const phrases = new Map<string, Token[]>();
  for (const text of texts) {
    const words = tellingWords(text);
    const terms = termsOf(words);
    if (words.length === 0 || [...phrases.values()].some((phrase) => phrase.every(({ term }) => terms.has(term))))
      continue;
    // One word alone would find the correction for too much, so a weak one may make up a pair.
    const pool = words.length > 1 ? words : wordsOf(read(text));
    const phrase = heaviest(pool, pool.every(isStrong) ? WORDS_PER_KEYWORD : 2).sort((a, b) => a.start - b.start);
    const keyword = phrase.map(({ start, end }) => text.slice(start, end)).join(" ");
    if (keyword.length <= LONGEST_KEYWORD) phrases.set(keyword.toLowerCase(), phrase);
    if (phrases.size === MOST_KEYWORDS) break;
  }
  return [...phrases.keys()];
}

function tellingWords(text: string): Token[] {
  return heaviest(strongest(distinct(wordsOf(read(text)))), MOST_WORDS);
}
