import type { Claim } from "../match/claim.ts";
import { ENGLISH } from "../match/languages/lexicon.ts";
import { readClaim } from "../match/reading.ts";
import { profileOf } from "../match/relevance.ts";
import { read, wordsOf } from "../match/text/statements.ts";
import { distinct, isStrong, type Token, termsOf, totalWeight } from "../match/text/token.ts";

/** What a query and a correction have in common, word for word. Shares are from 0 to 1. */
export interface Overlap {
  /** Of the correction's subject, what the query names. */
  subjectShare: number;
  /** Of the query, what the correction mentions. */
  queryShare: number;
  /** Of the names in the subject, those that the query has replaced with others. */
  renamedShare: number;
  /** The query holds one of the correction's keywords, entities or aliases. */
  hasKeyword: boolean;
}

/** Reads a query once, to be compared with several corrections. */
export function overlapWith(query: string): (claim: Claim) => Overlap {
  const words = wordsOf(read(query));
  const asked = distinct(words);
  const askedTerms = termsOf(asked);
  const askedRoots = new Set(asked.map(({ word }) => word.root));

  return (claim) => {
    const reading = readClaim(claim);
    const profile = profileOf(reading);
    const said = wordsOf([...reading.question, ...reading.wrong, ...reading.correct]);
    const known = termsOf([...said, ...wordsOf(reading.keywords)]);
    const subject = distinct(said.filter(({ term }) => profile.subject.includes(term)));

    const names = subject.filter(({ isName }) => isName);
    // By root, so that Europe names Europeans.
    const missing = names.filter(({ term, word }) => !askedTerms.has(term) && !askedRoots.has(word.root));
    const missingTerms = termsOf(missing);
    const afterMissing = termsOf(said.filter((_, i) => said[i - 1] && missingTerms.has((said[i - 1] as Token).term)));
    // Without its capital, a name shows by its place: "the basic plan" for "the Pro plan".
    const isOtherName = (token: Token, next: Token | undefined) =>
      !known.has(token.term) &&
      (token.isName || (isStrong(token) && next?.start === token.end + 1 && afterMissing.has(next.term)));
    const renames = missing.length > 0 && words.some((token, i) => isOtherName(token, words[i + 1]));

    return {
      subjectShare: shareOf(subject, askedTerms),
      queryShare: shareOf(asked, known),
      renamedShare: renames ? missing.length / names.length : 0,
      hasKeyword: profile.phrases.some((phrase) => phrase.length > 0 && phrase.every((term) => askedTerms.has(term))),
    };
  };
}

/** Most of its words are English ones, or names. */
export function isEnglish(text: string): boolean {
  const words = read(text).flatMap(({ tokens, language }) =>
    tokens
      .filter(({ word, isName }) => word.kind === "letters" && !isName)
      .map(({ word, role }) => language === ENGLISH && (word.inDictionary || role !== "content")),
  );
  return 2 * words.filter(Boolean).length >= words.length;
}

function shareOf(tokens: readonly Token[], terms: ReadonlySet<Token["term"]>): number {
  return tokens.length > 0 ? totalWeight(tokens.filter(({ term }) => terms.has(term))) / totalWeight(tokens) : 0;
}
