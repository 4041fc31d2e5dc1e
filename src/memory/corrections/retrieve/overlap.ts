import { ENGLISH } from "../../../text/languages/lexicon.ts";
import { asksTheOpposite } from "../../../text/opposites.ts";
import { type Statement, wordsOf } from "../../../text/statements.ts";
import { distinct, isStrong, type Token, termsOf, totalWeight } from "../../../text/token.ts";
import { readTexts } from "../claim/reading.ts";
import type { Texts } from "../claim/texts.ts";
import { profileOf } from "../index/relevance.ts";

/** What a query and a correction have in common, word for word. Shares are from 0 to 1. */
export interface Overlap {
  /** Of the correction's subject, what the query names. */
  subjectShare: number;
  /** Of the query, what the correction mentions. */
  queryShare: number;
  /** Of the names in the subject, those that the query has replaced with others. */
  renamedShare: number;
  /** It has another word in the very place of one: "the Madrid office" for "the Berlin office". */
  replacesName: boolean;
  /** The subject has names, and the query has them all. */
  hasNames: boolean;
  /** The query holds one of the correction's keywords, entities or aliases. */
  hasKeyword: boolean;
}

/** For comparing a conversation's words with several corrections. */
export function overlapWith(query: readonly Token[]): (correction: Texts) => Overlap {
  const words = query.filter(({ weight }) => weight > 0);
  const asked = distinct(words);
  const askedTerms = termsOf(asked);
  const askedRoots = new Set(asked.map(({ word }) => word.root));

  return (correction) => {
    const reading = readTexts(correction);
    const profile = profileOf(reading);
    const said = wordsOf([...reading.question, ...reading.wrong, ...reading.correct]);
    const known = termsOf([...said, ...wordsOf(reading.keywords)]);
    const subject = distinct(said.filter(({ term }) => profile.subject.includes(term)));

    // By root too, so that Europe names Europeans.
    const missing = subject.filter(({ term, word }) => !askedTerms.has(term) && !askedRoots.has(word.root));
    const names = subject.filter(({ isName }) => isName);
    const missingNames = missing.filter(({ isName }) => isName);
    const isForeign = (token: Token) => isStrong(token) && !known.has(token.term);
    const afterForeign = termsAfter(words, isForeign);
    const isReplaced = ({ term }: Token) =>
      [...termsAfter(said, (token) => token.term === term)].some((next) => afterForeign.has(next));
    // Without its capital, a name shows by its place: "the basic plan" for "the Pro plan".
    const replacesName = missingNames.some(isReplaced);
    const renames = replacesName || asked.some((token) => token.isName && isForeign(token));

    return {
      subjectShare: shareOf(subject, askedTerms),
      queryShare: shareOf(asked, known),
      renamedShare: renames ? missingNames.length / (names.length || 1) : 0,
      replacesName,
      hasNames: names.length > 0 && missingNames.length === 0,
      hasKeyword: profile.phrases.some((phrase) => phrase.length > 0 && phrase.every((term) => askedTerms.has(term))),
    };
  };
}

/**
 * Its wrong text is a mere "That can't be done", so its question is all that it is about. Such corrections come by the
 * dozen on one product, and a query must ask the same thing, where it need only touch on a fact.
 */
export function isHowTo(correction: Texts): boolean {
  if (correction.question === null) return false;
  const { wrong, correct } = readTexts(correction);
  const said = wordsOf(wrong).filter(isStrong);
  const isRefusal =
    said.length <= 2 &&
    !said.some(({ isName, quantity }) => isName || quantity) &&
    wrong.some(({ tokens }) => tokens.some(({ role }) => role === "not" || role === "barred" || role === "without"));
  return isRefusal && wordsOf(correct).length > 2;
}

/** It asks how to undo what the correction is about: "export" for "import". */
export function isOpposite(question: readonly Token[], correction: Texts): boolean {
  return asksTheOpposite(question, () => {
    const { question, wrong, correct } = readTexts(correction);
    return [...question, ...wrong, ...correct].flatMap(({ tokens }) => tokens);
  });
}

/** Most of its words are English ones, or names. */
export function isEnglish(text: readonly Statement[]): boolean {
  const words = text.flatMap(({ tokens, language }) =>
    tokens
      .filter(({ word, isName }) => word.kind === "letters" && !isName)
      .map(({ word, role }) => language === ENGLISH && (word.inDictionary || role !== "content")),
  );
  return 2 * words.filter(Boolean).length >= words.length;
}

/** The words that directly follow those which `matches` picks. */
function termsAfter(tokens: readonly Token[], matches: (token: Token) => boolean): Set<Token["term"]> {
  return termsOf(
    tokens.filter((token, i) => {
      const previous = tokens[i - 1];
      return previous?.end === token.start - 1 && matches(previous);
    }),
  );
}

function shareOf(tokens: readonly Token[], terms: ReadonlySet<Token["term"]>): number {
  return tokens.length > 0 ? totalWeight(tokens.filter(({ term }) => terms.has(term))) / totalWeight(tokens) : 0;
}
