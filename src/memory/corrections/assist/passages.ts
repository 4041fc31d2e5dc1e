/** Up to 800 characters, ending at a line's end or else between words where there is one. */
const PASSAGE = /.{1,800}$|.{200,800}\n|.{200,800}\s|.{1,800}/gsu;
const GAP = "\n[…]\n";
/** Words that start alike count as one, which stands in for stemming in every language. */
const STEM_LENGTH = 6;
const MOST_STEMS = 64;

const words = new Intl.Segmenter(undefined, { granularity: "word" });

/** A text whole if it fits, or else its passages that share the rarest words with `topic`, in their own order. */
export function relevantPassages(text: string, topic: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const passages = (text.match(PASSAGE) ?? []).map((text, at) => ({ text, at, folded: text.toLowerCase(), score: 0 }));
  for (const stem of stemsOf(topic)) {
    const holding = passages.filter(({ folded }) => folded.includes(stem));
    for (const passage of holding) passage.score += Math.log(passages.length / holding.length);
  }

  const chosen = new Set<number>();
  let room = maxLength;
  for (const { at } of passages.toSorted((a, b) => b.score - a.score)) {
    // A statement can run over a passage's end, and its heading can stand before it.
    for (const near of [at, at + 1, at - 1]) {
      const length = passages[near]?.text.length;
      if (!length || chosen.has(near) || length + GAP.length > room) continue;
      chosen.add(near);
      room -= length + GAP.length;
    }
  }
  return passages
    .filter(({ at }) => chosen.has(at))
    .map(({ text, at }) => (at === 0 || chosen.has(at - 1) ? text : GAP + text))
    .join("");
}

function stemsOf(topic: string): Set<string> {
  const stems = new Set<string>();
  for (const { segment, isWordLike } of words.segment(topic.toLowerCase())) {
    if (isWordLike && stems.add(segment.slice(0, STEM_LENGTH)).size === MOST_STEMS) break;
  }
  return stems;
}
