import { isNoun, isStrong, type Token } from "../../../text/token.ts";
import type { Contrast } from "../claim/contrast.ts";
import { type Cue, isNamed, names } from "../claim/cue.ts";
import { isForeign } from "./other-subject.ts";
import type { Passage } from "./passage.ts";

/** A shorter one is often a noun and its verb, which an answer may change freely. */
const LEAST_WORDS = 3;
/** A subject with more is a piece of prose, whose other words identify it when the wrong words recur with them. */
const MOST_WORDS = 5;

/**
 * "The wireless office mouse" is not "the wireless gaming mouse": a word of the subject's compound is nowhere, and
 * the words that are there make a compound with another.
 */
export function namesOtherCompound(contrast: Contrast, { statement, query }: Passage): boolean {
  const { anchor } = contrast;
  if (contrast.anchoredBy !== "text" || anchor.some(isNamed)) return false;
  if (contrast.kind === "words" && anchor.filter(isStrong).length > MOST_WORDS) return false;
  const { tokens, heading } = statement;
  const around = [tokens, heading, query];
  const isAbsent = (cue: Cue) => !around.some((words) => words.some((token) => names(cue, token)));
  return anchor.some((cue) => {
    if (!isStrong(cue) || cue.quantity || !isAbsent(cue)) return false;
    const compound = compoundOf(cue, anchor);
    return (
      compound.length >= LEAST_WORDS &&
      tokens.some(
        (token, at) =>
          compound.some((part) => isStrong(part) && part.term === token.term) &&
          runAround(tokens, at).some((word) => isStrong(word) && isForeign(word, contrast)),
      )
    );
  });
}

/** The cues that stand in one run of nouns with this one. */
function compoundOf(cue: Cue, anchor: readonly Cue[]): Cue[] {
  const parts = new Set([cue]);
  for (const part of parts) {
    for (const other of anchor) if (part.after === other.term || other.after === part.term) parts.add(other);
  }
  return [...parts];
}

function runAround(tokens: readonly Token[], at: number): readonly Token[] {
  let [start, end] = [at, at + 1];
  while (isNoun(tokens[start - 1])) start--;
  while (isNoun(tokens[end])) end++;
  return tokens.slice(start, end);
}
