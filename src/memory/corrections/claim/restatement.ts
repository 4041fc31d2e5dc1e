import { digitsIn } from "../../../text/fingerprint.ts";
import { CURRENCIES } from "../../../text/languages/units.ts";
import { comparable, isMeasure, sameQuantity } from "../../../text/quantities.ts";
import { WEIGHT } from "../../../text/rarity.ts";
import { type Statement, wordsOf } from "../../../text/statements.ts";
import type { Term } from "../../../text/term.ts";
import {
  type Dimension,
  isDenied,
  isNoun,
  isReply,
  isStrong,
  isVerb,
  Stance,
  type Token,
  termsOf,
} from "../../../text/token.ts";

type Text = readonly Statement[];

/**
 * What one sentence is to another on the same subject. `unclear`: they differ in a number that may be the value, and
 * may tell two subjects apart, as the weight does in "A 2 kg parcel costs $5". Or they give a price in two currencies.
 */
export type Likeness = "same" | "other_value" | "unclear";

/** The sentences of one text that are compared. */
const MOST_SENTENCES = 6;
const COPULAS = new Set(["is", "are"]);
const MONEY: ReadonlySet<Dimension> = CURRENCIES;
const PLACES = new Set(["in", "at"]);
/** A thing is based in one place, and may be available in many. */
const SITED = new Set(["based", "located"]);
/** Before a number, these make it a bound or an end: "up to", "at least", "from". */
const BOUNDS = new Set<Token["role"] | undefined>(["filler", "from", "to"]);

/** Undefined: they are about different things, which one word of difference is enough to show. */
export function likenessOf(a: Statement, b: Statement): Likeness | undefined {
  const [first, second] = [differenceOf(a, b), differenceOf(b, a)];
  const shared = tellingIn(a).filter((token) => !first.own.includes(token));
  if (!shared.some((token) => !isAmount(token)) || a.tokens[0]?.role === "pronoun") return undefined;
  if (first.words.length > 0 && second.words.length > 0) return undefined;
  if (!first.words.every((word) => addsNothing(word, a)) || !second.words.every((word) => addsNothing(word, b)))
    return undefined;
  if (rolesIn(a) !== rolesIn(b)) return undefined;

  const flipped = shared.filter((token) => tellingIn(b).some((twin) => isOpposite(token, twin)));
  if (first.values.length + second.values.length === 0) return flipped.length > 0 ? "other_value" : "same";
  if (flipped.length > 0 || first.values.length === 0 || second.values.length === 0) return undefined;
  if (first.values.every((value) => !value.quantity) && second.values.every((value) => !value.quantity))
    return "other_value";

  const values = [...first.values, ...second.values];
  if (values.length === 2 && values.every(isPrice)) {
    const [was, is] = values.map(({ quantity }) => quantity);
    if (!was || !is) return "other_value";
    if (!comparable(was, is)) return "unclear";
  }

  const isPaired = first.values.every((value, i) => measuresAlike(value, a, second.values[i], b));
  if (!isPaired || first.values.length !== second.values.length) return undefined;
  if (!first.values.some((value) => mayBeCondition(value, a))) return "other_value";
  return first.values.length === 1 ? "unclear" : undefined;
}

/** The same for whole texts, which must open alike. The longer may add sentences. */
export function likenessOfTexts(a: Text, b: Text): Likeness | undefined {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  const each = shorter.slice(0, MOST_SENTENCES).map((sentence, i) => longer[i] && likenessOf(sentence, longer[i]));
  if (each.length === 0 || each.includes(undefined)) return undefined;
  return each.includes("unclear") ? "unclear" : each.includes("other_value") ? "other_value" : "same";
}

/** The parts of a text that say by themselves what they are about: its first sentence and clause, and those with a name. */
export function openingsOf(text: Text): Statement[] {
  const sentences = text
    .slice(0, MOST_SENTENCES)
    .filter(({ tokens }, i) => i === 0 || tokens.some(({ isName }) => isName));
  return sentences.flatMap((sentence) => {
    const { tokens } = sentence;
    const end = tokens.findIndex(({ role }, i) => role === "and" && tokens.slice(0, i).some(isAmount));
    return end < 0 ? sentence : [sentence, { ...sentence, tokens: tokens.slice(0, end) }];
  });
}

/** Equal for sentences that have a likeness. */
export function subjectTermsOf(sentence: Statement): Set<Term> {
  const named = namedValueIn(sentence);
  return termsOf(tellingIn(sentence).filter((token) => isStrong(token) && !isAmount(token) && !named.includes(token)));
}

/** The sentences of an old text whose value the new one has changed. One that is only reworded, or left out, may still be true. */
export function outdatedIn(old: Text, updated: Text, question: Text): Statement[] {
  return old.slice(0, MOST_SENTENCES).filter((sentence) => {
    const likenesses = updated.map((other) => likenessOf(sentence, other));
    if (likenesses.includes("same")) return false;
    if (likenesses.includes("other_value"))
      return !updated.some(
        (other, i) => likenesses[i] && (mayAbbreviate(sentence, other) || narrowsRange(sentence, other)),
      );
    if (question.length === 0) return false;
    return changesReply(sentence, old, updated) || changesAmount(sentence, old, updated, question);
  });
}

/** Whether two answers to one question, such as "How much does it cost?", each name a subject of their own. */
export function nameTwoSubjects([a]: Text, [b]: Text, question: Text): boolean {
  if (!a || !b) return false;
  const asksOfIt = question.some(({ tokens }) => tokens.some(({ role }) => role === "pronoun"));
  const namesOwn = (sentence: Statement, other: Statement) => {
    const { own } = differenceOf(sentence, other);
    const subject = sentence.tokens.slice(0, Math.max(0, sentence.tokens.findIndex(isVerb)));
    const qualifies = (next: Token | undefined) => next && isNoun(next) && !own.includes(next);
    return subject.some(
      (token, i) => own.includes(token) && (token.isName || isLabel(token) || qualifies(subject[i + 1])),
    );
  };
  return (asksOfIt || (a.tokens.some(isAmount) && b.tokens.some(isAmount))) && namesOwn(a, b) && namesOwn(b, a);
}

function tellingIn({ heading, tokens }: Statement): Token[] {
  return [...heading.tokens, ...tokens].filter(({ weight }) => weight > WEIGHT.light);
}

/** The 12 of "Room 12". */
function isLabel({ quantity }: Token): boolean {
  return quantity?.dimension === "label";
}

function isAmount(token: Token): boolean {
  return token.quantity !== undefined && !isLabel(token);
}

function isPrice({ quantity, word }: Token): boolean {
  return quantity ? MONEY.has(quantity.dimension) : word.form === "free";
}

function isTwin(a: Token, b: Token): boolean {
  return a.quantity && b.quantity ? sameQuantity(a.quantity, b.quantity) : a.term === b.term;
}

function isOpposite(a: Token, b: Token): boolean {
  return isTwin(a, b) && isDenied(a) !== isDenied(b);
}

/** What a sentence has and another lacks. */
function differenceOf(sentence: Statement, other: Statement): { own: Token[]; values: Token[]; words: Token[] } {
  const unpaired = new Set(tellingIn(other));
  const said = termsOf([...unpaired]);
  // A number that is said twice is two values.
  const own = tellingIn(sentence).filter((token) => {
    if (!token.quantity) return !said.has(token.term);
    const twin = [...unpaired].find((each) => isTwin(token, each));
    return !(twin && unpaired.delete(twin));
  });
  const named = namedValueIn(sentence);
  const values = own.filter((token) => isAmount(token) || named.includes(token));
  return { own, values, words: own.filter((token) => !values.includes(token)) };
}

/** The name that ends "The CEO is Ann Lee", or the price in "Shipping is free". The name in "We ship to Spain" is one of many, and no value. */
function namedValueIn({ tokens }: Statement): Token[] {
  const copula = tokens.findLastIndex(({ word }) => COPULAS.has(word.form));
  const rest = tokens.slice(copula + 1).filter(({ role }) => role !== "mark" && role !== "article" && role !== "now");
  const place = rest.findIndex(({ word }) => PLACES.has(word.form));
  const name = rest.slice(0, Math.max(0, place)).every(({ word }) => SITED.has(word.form))
    ? rest.slice(place + 1)
    : rest;
  return copula > 0 && name.every((token) => (token.isName || isPrice(token)) && !token.quantity) ? name : [];
}

/** The "price" of "The Pro plan price" and the "per month" after an amount, but not the "staff" of "the staff discount". */
function addsNothing(word: Token, { tokens }: Statement): boolean {
  const at = tokens.indexOf(word);
  if (word.role === "period") return tokens.slice(0, at).some(isAmount);
  return word.role === "generic" && !isNoun(tokens[at + 1]) && tokens[at - 1]?.role !== "preposition";
}

/** What tells "from Paris to Rome" from the way back, and "non-members" from members, in the same words. */
function rolesIn(sentence: Statement): string {
  const tokens = sentence.tokens.filter(({ role }) => role !== "article");
  const last = tellingIn(sentence).at(-1);
  const marks = tokens.flatMap((token, i) => {
    const role = tokens[i - 1]?.role;
    if (token.role === "without") return token.role;
    if (token.stance & Stance.opposite && token !== last) return `non ${token.term}`;
    const isEnd = role === "from" ? token.isName || isNoun(token) : role === "to" && token.isName;
    return isEnd ? `${role} ${token.term}` : [];
  });
  return marks.sort().join();
}

function measuresAlike(a: Token, inA: Statement, b: Token | undefined, inB: Statement): boolean {
  if (!a.quantity || !b?.quantity || !comparable(a.quantity, b.quantity)) return false;
  if (isMeasure(a.quantity) !== isMeasure(b.quantity)) return false;
  const [before, other] = [tokenBefore(a, inA), tokenBefore(b, inB)];
  return before?.term === other?.term || !BOUNDS.has(before?.role) || !BOUNDS.has(other?.role);
}

function tokenBefore(token: Token, { tokens }: Statement): Token | undefined {
  return tokens[tokens.indexOf(token) - 1];
}

/** It stands in the subject, qualifies another amount, or is a day, of which "We are closed on" may have many. */
function mayBeCondition(value: Token, sentence: Statement): boolean {
  const { tokens } = sentence;
  if (tokens.findIndex(isVerb) > tokens.indexOf(value)) return true;
  const before = tokenBefore(value, sentence);
  if (value.quantity?.dimension === "date") return !isVerb(before);
  const isQualifier = before?.role === "preposition" || before?.role === "beyond" || before?.role === "filler";
  return isQualifier && tokens.some((token) => token !== value && isAmount(token));
}

/** "3-5 days" is still "within 5 days". */
function narrowsRange(a: Statement, b: Statement): boolean {
  const [first, second] = [digitsIn(a.text), digitsIn(b.text)];
  const amountsIn = ({ tokens }: Statement) => tokens.filter(isAmount).length;
  return amountsIn(a) === amountsIn(b) && first.length !== second.length && first.some((run) => second.includes(run));
}

/** "NYC" may be "New York". */
function mayAbbreviate(a: Statement, b: Statement): boolean {
  return startAlike(namedValueIn(a), namedValueIn(b));
}

function startAlike([a]: readonly Token[], [b]: readonly Token[]): boolean {
  return a !== undefined && a.word.form[0] === b?.word.form[0];
}

/** A "Yes" has become a "No", or one bare name another. */
function changesReply(sentence: Statement, old: Text, updated: Text): boolean {
  const [was, is] = [wordsOf([sentence]), wordsOf(updated)];
  if (sentence !== old[0] || !was[0] || !is[0]) return false;
  if (isReply(was[0]) && isReply(is[0])) return was[0].role !== is[0].role;
  const areNames = [...was, ...is].every(({ isName }) => isName);
  return areNames && !startAlike(was, is) && !was.some((name) => is.some((other) => isTwin(name, other)));
}

/** Each answer has one amount of its kind, in whatever words, and the two are said of the same thing. */
function changesAmount(sentence: Statement, old: Text, updated: Text, question: Text): boolean {
  const asked = termsOf(wordsOf(question));
  const hasOwnSubject = (one: Statement, other: Statement) =>
    differenceOf(one, other).words.some((word) => isStrong(word) && !asked.has(word.term));
  const periodsIn = ({ tokens }: Statement) =>
    tokens.flatMap(({ role, term }) => (role === "period" ? term : [])).join();

  return sentence.tokens.filter(isAmount).some((was) => {
    const isOfItsKind = ({ quantity }: Token) => quantity?.dimension === was.quantity?.dimension;
    const [is, ...more] = wordsOf(updated).filter(isOfItsKind);
    const home = is && updated.find(({ tokens }) => tokens.includes(is));
    if (!is || !home || more.length > 0 || wordsOf(old).filter(isOfItsKind).length > 1 || isTwin(was, is)) return false;
    if (narrowsRange(sentence, home) || was.stance !== is.stance || periodsIn(sentence) !== periodsIn(home))
      return false;
    return !(hasOwnSubject(sentence, home) && hasOwnSubject(home, sentence));
  });
}
