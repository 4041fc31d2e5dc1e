import { clauseOf } from "../../../text/clauses.ts";
import { isMeasure, lacksUnit } from "../../../text/quantities.ts";
import { NO_TERM, type Term } from "../../../text/term.ts";
import { isDenied, isNoun, isStrong, isVerb, Stance, type Token, totalWeight } from "../../../text/token.ts";
import { stemOf } from "../../../text/word.ts";
import type { Contrast } from "../claim/contrast.ts";
import { type Cue, isNamed, matches, wordBefore } from "../claim/cue.ts";
import { isPartOfPhrase } from "../claim/dispute.ts";
import { CHECK } from "../index/tuning.ts";
import { isForeign } from "./other-subject.ts";

/** Before a value, each of a pair gives it another sense than the other: "for 7 days" is not "every 7 days". */
const OPPOSED = [
  ["from", "to"],
  ["for", "every"],
].map((words) => words.map(stemOf));

/** The tokens at which a sentence asserts the contrast's wrong value, whatever it asserts it of. */
export function wrongValuesIn(tokens: readonly Token[], contrast: Contrast): Token[] {
  const { kind, wrong } = contrast;
  if (kind === "phrase") return phraseIn(tokens, wrong);
  let values: Token[] = [];
  let weight = 0;
  for (const cue of wrong) {
    const hits = tokens.filter(
      (token, at) =>
        matches(cue, token) && isAsserted(token, cue, contrast, tokens) && fitsPlace(cue, tokens, at, contrast),
    );
    if (hits.length > 0) weight += cue.weight;
    // Each wrong quantity is wrong by itself. Words make one value together, and the heaviest stands for it.
    if (kind === "quantity" || values.length === 0) values = values.concat(hits);
  }
  const share = contrast.anchoredBy === "question" ? CHECK.bareValueShare : CHECK.valueShare;
  return kind === "quantity" || weight >= totalWeight(wrong) * share ? values.slice(0, CHECK.mostMentions) : [];
}

/** The tokens at which a sentence gives the correct value. */
export function rightValuesIn(tokens: readonly Token[], contrast: Contrast): Token[] {
  const { kind, right } = contrast;
  // An omitted condition is supplied however it is put: "not until probation ends".
  const disowning =
    kind === "negation" || kind === "omission"
      ? 0
      : Stance.denied | Stance.former | (kind === "quantity" && contrast.isPresent ? Stance.past : 0);
  const isWhole =
    contrast.wrong.every((cue) => tokens.some((token) => matches(cue, token))) || contrast.anchoredBy === "question";
  const share = isWhole && kind === "words" ? CHECK.rightShare : CHECK.partialRightShare;
  // Any form of the correct word clears an answer: "Swede" for "Sweden".
  const gives = (cue: Cue, token: Token) =>
    matches(cue, token) ||
    (cue.root === token.word.root &&
      isNamed(cue) === token.isName &&
      !token.quantity &&
      !cue.quantity &&
      isForeign(token, contrast));
  const values: Token[] = [];
  let weight = 0;
  for (const cue of right) {
    const hits = tokens.filter(
      (token) =>
        gives(cue, token) && !(token.stance & ~cue.stance & disowning) && !isPartOfSubject(token, contrast, tokens),
    );
    if (hits.length > 0) weight += cue.weight;
    values.push(...hits);
  }
  return kind === "quantity" || weight >= totalWeight(right) * share ? values.slice(0, CHECK.mostMentions) : [];
}

/** Whether a sentence holds a word as the wrong text holds it, and at no greater distance. */
function isAsserted(token: Token, cue: Cue, contrast: Contrast, tokens: readonly Token[]): boolean {
  const added = token.stance & ~cue.stance;
  if (added & (Stance.former | Stance.doubted | Stance.relative) || isPartOfSubject(token, contrast, tokens))
    return false;
  if (added & Stance.past && contrast.isPresent && isPastState(token, contrast, tokens)) return false;
  if (contrast.isPresent && contrast.anchoredBy === "text" && heldRoleOnce(token, contrast, tokens)) return false;
  if (contrast.kind === "negation" && isDenied(cue) && isBeyondDenial(token, contrast, tokens)) return false;
  // "It was banned in 1914" answers "When was it banned?", and denies nothing about the year.
  if (
    contrast.anchoredBy === "question" &&
    contrast.anchor.some(
      (word) => isDenied(word) && tokens.some((other) => other.clause === token.clause && other.term === word.term),
    )
  )
    return true;
  // "Ineligible for leave" denies as "not eligible for leave" does.
  const opposites =
    contrast.kind === "negation"
      ? contrast.anchor.filter((word) =>
          tokens.some((other) => other.term === word.term && (other.stance ^ word.stance) & Stance.opposite),
        ).length
      : 0;
  return (isDenied(token) === isDenied(cue)) === (opposites % 2 === 0);
}

/** "The CEO was Dana" says that she no longer is. "It was built in Bern" only tells a story. */
function isPastState(token: Token, contrast: Contrast, tokens: readonly Token[]): boolean {
  if (contrast.kind === "negation" || (token.quantity && isMeasure(token.quantity))) return true;
  const leadUp = clauseOf(token, tokens).filter(({ start, stance }) => start < token.start && stance & Stance.past);
  return !leadUp.some((word) => isForeign(word, contrast));
}

/** "Dana was the CEO": the value comes before the verb that puts it in the past. */
function heldRoleOnce(token: Token, { anchor }: Contrast, tokens: readonly Token[]): boolean {
  if (!token.isName) return false;
  const [verb, ...rest] = tokens
    .slice(tokens.indexOf(token))
    .filter(({ isName, stance }) => !isName || stance & Stance.past);
  const role = rest.find(({ weight }) => weight > 0);
  return verb?.role === "past" && rest[0]?.weight === 0 && anchor.some(({ term }) => term === role?.term);
}

/** "We do not charge extra to ship there" denies the charge, where "we are not able to ship there" denies the shipping. */
function isBeyondDenial(token: Token, contrast: Contrast, tokens: readonly Token[]): boolean {
  const at = tokens.indexOf(token);
  const governor = tokens[at - 1]?.role === "to" ? tokens[at - 2] : undefined;
  return governor?.role === "beyond" || (isForeign(governor, contrast) && governor.clause === token.clause);
}

/** The first "Apple" of "Apple TV is made by Apple", or the 12 of "Plan 12". */
function isPartOfSubject(token: Token, { anchor }: Contrast, tokens: readonly Token[]): boolean {
  const cue = anchor.find(({ term }) => term === token.term);
  if (!cue || cue.kind === "label") return cue !== undefined;
  const isTwin = ({ term }: Token) => term === token.term;
  const inPlace = tokens.find(
    (twin, i) => isTwin(twin) && (tokens[i + 1]?.term === cue.after || tokens[i - 1]?.term === cue.before),
  );
  return token === (inPlace ?? tokens.find(isTwin));
}

/** Whether the words beside a value leave it the meaning that it has in the wrong text. */
function fitsPlace(cue: Cue, tokens: readonly Token[], at: number, contrast: Contrast): boolean {
  if (cue.quantity && !countsTheSame(cue, tokens, at, contrast)) return false;
  if (contrast.kind === "negation") return isPredicate(cue, tokens, at);
  if (contrast.kind === "omission") return !mayBeQualified(cue, tokens, at, contrast);
  const before = wordBefore(tokens, at);
  return (cue.quantity !== undefined && before?.word.form !== "every") || !areOpposed(cue.before, before?.term);
}

function areOpposed(a: Term, b: Term | undefined): boolean {
  return a !== b && OPPOSED.some((pair) => pair.includes(a) && b !== undefined && pair.includes(b));
}

/** A bare number takes its meaning from the noun after it: 12 seats are not 12 days, nor 12 projects. */
function countsTheSame(cue: Cue, tokens: readonly Token[], at: number, contrast: Contrast): boolean {
  const [quantity, noun] = [tokens[at]?.quantity, tokens[at + 1]];
  if (!cue.quantity || !quantity) return false;
  if (!lacksUnit(quantity)) return !lacksUnit(cue.quantity) || (cue.after === NO_TERM && cue.kind !== "label");
  if (!noun || !isNoun(noun) || contrast.anchor.some(({ term }) => term === noun.term)) return true;
  if (!lacksUnit(cue.quantity)) return !isStrong(noun) && !/(?:s|people|staff)$/.test(noun.word.form);
  if (cue.after === NO_TERM) return contrast.anchoredBy !== "text" || !noun.word.form.endsWith("s") || !isStrong(noun);
  return !isStrong(noun) || noun.isName || tokens.slice(at + 1, at + 5).some(({ term }) => term === cue.after);
}

/** A sentence may use a claim's words and affirm nothing: "Here is the return policy for sale items". */
function isPredicate(cue: Cue, tokens: readonly Token[], at: number): boolean {
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (!token || token.stance & Stance.denied) return true;
  const isAttribute = next?.role === "generic" && next.term !== cue.after;
  const isHeading =
    tokens.at(-1)?.word.form === ":" || (!tokens.some(isVerb) && tokens.some((word) => word.word.form === "#"));
  return !isAttribute && !isHeading;
}

/** Whether a sentence has words of its own where the correct text adds some. They may well say the same. */
function mayBeQualified(cue: Cue, tokens: readonly Token[], at: number, contrast: Contrast): boolean {
  const isNew = (token: Token | undefined) => isForeign(token, contrast);
  const modifier = contrast.right.find(({ after }) => after === cue.term);
  if (modifier) return isNew(tokens[at - 1]) && tokens[at - 1]?.isName === isNamed(modifier);
  if (contrast.right.some(({ before }) => before === cue.term) && cue.kind !== "word") return isNew(tokens[at + 1]);
  const clause = tokens[at]?.clause ?? 0;
  const hasCondition = tokens[0]?.role === "if" || tokens[0]?.role === "preposition";
  return tokens.some((token) => (token.clause >= clause || hasCondition) && isNew(token));
}

function phraseIn(tokens: readonly Token[], phrase: readonly Cue[]): Token[] {
  const words = tokens.filter(isPartOfPhrase);
  return words.filter((_, start) =>
    phrase.every(({ term, stance }, i) => words[start + i]?.spelling === term && words[start + i]?.stance === stance),
  );
}
