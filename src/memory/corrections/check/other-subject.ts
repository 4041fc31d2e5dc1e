import { type Clause, clauseOf, isListItem } from "../../../text/clauses.ts";
import { WEIGHT } from "../../../text/rarity.ts";
import { NO_TERM } from "../../../text/term.ts";
import { isMark, isStrong, isVerb, strongest, type Token } from "../../../text/token.ts";
import { stemOf } from "../../../text/word.ts";
import type { Contrast } from "../claim/contrast.ts";
import { type Cue, isNamed, names, weightIn } from "../claim/cue.ts";

const PERSONAL_PRONOUNS = new Set(["you", "we", "i"]);
/** Between a subject and its verb, these narrow the subject: "leave for interns", "shipping to Canada". */
const NARROWING = new Set(["for", "to"]);
const BOUNDS = new Set(["minimum", "maximum"].map(stemOf));
const OCCASIONS = new Set(["after", "before", "during", "following", "once", "until"]);

/** A word that could name a subject, and that the correction does not use. */
export function isForeign(token: Token | undefined, { anchor, wrong, right }: Contrast): token is Token {
  if (token?.role !== "content") return false;
  const isIt = (cue: Cue) => names(cue, token);
  return !anchor.some(isIt) && !wrong.some(isIt) && !right.some(isIt);
}

/** The foreign word that a clause opens with, before any verb or pronoun: "Shipping" in "Shipping takes 12 days". */
export function foreignSubjectOf(clause: Clause, value: Token, contrast: Contrast): Token | undefined {
  for (const token of clause) {
    if (
      token === value ||
      token.role === "pronoun" ||
      token.role === "that" ||
      isVerb(token) ||
      PERSONAL_PRONOUNS.has(token.word.form)
    )
      break;
    if (isForeign(token, contrast) && !token.quantity) return token;
  }
  return undefined;
}

/** The clause names none of the anchor, and has a subject of its own. */
export function hasOwnSubject(clause: Clause, value: Token, contrast: Contrast): boolean {
  if (weightIn(strongest(contrast.anchor), clause) > 0 || (!value.quantity && isListItem(clause))) return false;
  const [next, ...rest] = clause.slice(clause.indexOf(value) + 1).slice(0, 3);
  // "12 days of sick leave", "Dana is the CFO"
  const isComplement = next?.word.form === "of" || (next?.role === "present" && rest[0]?.role === "article");
  return (
    (isComplement && rest.some((token) => isForeign(token, contrast))) ||
    foreignSubjectOf(clause, value, contrast) !== undefined
  );
}

/** "After probation, reviews come every 6 months": the subject only dates a clause that is about something else. */
export function isOnlyOccasion(clause: Clause, tokens: readonly Token[], contrast: Contrast): boolean {
  const [opener] = tokens;
  if (!opener || !OCCASIONS.has(opener.word.form) || clause.includes(opener)) return false;
  const subject = strongest(contrast.anchor);
  return (
    !contrast.anchor.some(({ term }) => term === opener.term) &&
    weightIn(subject, clauseOf(opener, tokens)) > 0 &&
    weightIn(subject, clause) === 0 &&
    clause.some((token) => isForeign(token, contrast) && !token.quantity)
  );
}

/** "Basic has 10 seats, while Pro has more": the subject's name heads one clause, and another word heads the value's. */
export function isSetAgainst(clause: Clause, value: Token, tokens: readonly Token[], contrast: Contrast): boolean {
  const topic = contrast.anchor.filter(({ kind }) => kind === "topic");
  if (!value.quantity || weightIn(topic, clause) > 0) return false;
  const rival = foreignSubjectOf(clause, value, contrast);
  if (!rival || rival.word.letterCase === "lower" || !isVerb(clause[clause.indexOf(rival) + 1])) return false;
  return tokens.some((token, i) => topic.some((cue) => names(cue, token)) && isVerb(tokens[i + 1]));
}

/** Whether another word stands where the cue would: "sick leave" for "annual leave", "Plan 18" for "Plan 17". */
export function isDisplaced(cue: Cue, words: readonly Token[], contrast: Contrast): boolean {
  // The days of "how many days" are what is counted, and no rate.
  const isOtherPeriod = (token: Token | undefined) =>
    token?.role === "period" &&
    !token.word.form.endsWith("s") &&
    !contrast.anchor.some(({ term }) => term === token.term);
  if (cue.kind === "period") return words.some(isOtherPeriod);
  if (cue.weight <= WEIGHT.light) return false;
  if (BOUNDS.has(cue.term) && words.some(({ term }) => term !== cue.term && BOUNDS.has(term))) return true;
  const isRival = (token: Token | undefined) =>
    isForeign(token, contrast) && !cue.quantity === !token.quantity && (token.isName || !isNamed(cue));
  return words.some((token, i) => {
    if (token.term === cue.after && (isRival(words[i - 1]) || isOtherPeriod(words[i - 1]))) return true;
    if (token.term !== cue.before || !isStrong(cue)) return false;
    // A preposition is common, and another phrase may use it while this one's noun is still there.
    const isElsewhere = token.weight === 0 && words.some(({ term }) => term === cue.after);
    return !isElsewhere && isRival(words[words[i + 1]?.role === "article" ? i + 2 : i + 1]);
  });
}

/** A long subject gets reworded, but one that is repeated with a single word exchanged is another subject. */
export function isExchanged(missing: readonly Cue[], clause: Clause, value: Token, contrast: Contrast): boolean {
  const [gap, another] = missing.filter(isStrong);
  if (!gap || another) return false;
  // The "sick" of "25 sick days" lies within its quantity.
  const isInValue = (token: Token) => token.start > value.start && token.end < value.end;
  return isDisplaced(gap, clause, contrast) || clause.some((token) => isInValue(token) && isForeign(token, contrast));
}

/** Whether a clause is about one kind or part of the subject: "express shipping", "shipping insurance". */
export function isNarrowed(clause: Clause, value: Token, contrast: Contrast): boolean {
  const verb = clause.findIndex((token) => isVerb(token) || isMark(token, ":"));
  const isQualifier = (token: Token | undefined) =>
    isForeign(token, contrast) && !token.quantity && !/(?:ly|ed)$/.test(token.word.form);
  return clause.slice(0, Math.min(Math.max(0, verb), clause.indexOf(value))).some((token, i) => {
    const cue = contrast.anchor.find(({ term }) => term === token.term);
    if (!cue || !isStrong(cue)) return false;
    const [previous, next] = [clause[i - 1], clause[i + 1]];
    if (
      isForeign(previous, contrast) &&
      !previous.quantity &&
      (previous.isName || !isNamed(cue)) &&
      previous.word.weight !== WEIGHT.character
    )
      return true;
    if (NARROWING.has(next?.word.form ?? "")) return i + 2 < verb && isQualifier(clause[i + 2]);
    return isQualifier(next) && (next?.isName ? isNamed(cue) : i + 2 === verb && cue.after === NO_TERM);
  });
}
