import { fingerprintOf } from "../../../text/fingerprint.ts";
import { comparable } from "../../../text/quantities.ts";
import { WEIGHT } from "../../../text/rarity.ts";
import { read, wordsOf } from "../../../text/statements.ts";
import { join, NO_TERM, pair, type Term, termOf } from "../../../text/term.ts";
import { distinct, isStrong, type Token, termsOf } from "../../../text/token.ts";
import { sameAudience } from "../audience.ts";
import type { Reading } from "./reading.ts";
import { likenessOf, likenessOfTexts, nameTwoSubjects, openingsOf, subjectTermsOf } from "./restatement.ts";

const SUBJECT = termOf("rival by subject");
const TEXT = termOf("rival by text");
/** A fact has no second text to show its subject by, so it meets its rivals under keys of their own. */
const OF_FACT = termOf("fact by statement");
const OF_CORRECTION = termOf("correction by statement");
/** A text with no subject and more words than this is an explanation, and not a value that another could replace. */
const LONGEST_BARE_VALUE = 4;

/** The keys that its rivals look for it under. A rule has none. */
export function rivalKeysOf(reading: Reading): Term[] {
  if (reading.correction.kind === "rule") return [];
  const keys = readingsOf(reading).flatMap((each) =>
    isFact(each) ? statementKeysOf(each, OF_FACT) : [...contrastKeysOf(each), ...statementKeysOf(each, OF_CORRECTION)],
  );
  return [...new Set(keys)];
}

/** Among corrections: one for the question and subject, and one for each text that could link them. */
function contrastKeysOf(reading: Reading): Term[] {
  const question = questionOf(reading);
  const subject = subjectOf(reading).filter(({ weight }) => weight > WEIGHT.light);
  const strong = subject.filter(isStrong);
  const hasSubject = subject.length > 0 || question !== NO_TERM;
  const keys = hasSubject
    ? [
        pair(
          question,
          (strong.length > 0 || question ? strong : subject).reduce((key, { term }) => join(key, term), SUBJECT),
        ),
      ]
    : [];
  const isValue = wordsOf(reading.correct).length <= LONGEST_BARE_VALUE;
  const texts = hasSubject || isValue ? [reading.correct, ...reading.allWrong] : [reading.correct];
  return [...new Set([...keys, ...texts.map((text) => textKeyOf(reading, text))])];
}

/** The keys to look under, which include that of the wrong text even where the correction is not filed under it. */
export function soughtKeysOf(reading: Reading): Term[] {
  if (reading.correction.kind === "rule") return [];
  const keys = readingsOf(reading).flatMap((each) => [
    ...(isFact(each) ? statementKeysOf(each, OF_CORRECTION) : [...contrastKeysOf(each), textKeyOf(each, each.wrong)]),
    ...statementKeysOf(each, OF_FACT),
  ]);
  return [...new Set(keys)];
}

/** As it is, and without the words that only repeat its audience: "In the EU, leave is 25 days" is about leave. */
function readingsOf(reading: Reading): Reading[] {
  const { audience } = reading.correction;
  if (!audience) return [reading];
  const values = new Set(Object.values(audience).flat());
  const namesAudience = (token: Token | undefined) =>
    token !== undefined && !token.quantity && values.has(token.word.form);
  const general = (text: Reading["wrong"]) =>
    text.map(({ tokens, ...statement }) => {
      const leadsUpToIt = (i: number): boolean =>
        namesAudience(tokens[i]) ||
        ((tokens[i]?.role === "preposition" || tokens[i]?.role === "article") && leadsUpToIt(i + 1));
      const isKept = ({ role }: Token, i: number) =>
        !leadsUpToIt(i) && !(role === "generic" && namesAudience(tokens[i - 1]));
      return { ...statement, tokens: tokens.filter(isKept) };
    });
  const { question, wrong, correct } = reading;
  return [reading, { ...reading, question: general(question), wrong: general(wrong), correct: general(correct) }];
}

/** One for the question, and one for the subject of each statement. */
function statementKeysOf(reading: Reading, base: Term): Term[] {
  const subjects = [...openingsOf(reading.correct), ...openingsOf(reading.wrong)].map((statement) =>
    [...subjectTermsOf(statement)].reduce((key, term) => join(key, term), base),
  );
  return [...new Set([...subjects, ...(reading.question.length > 0 ? [pair(base, questionOf(reading))] : [])])];
}

/** Whether two corrections that share a key are about the same thing. */
export function areRivals(a: Reading, b: Reading): boolean {
  return readingsOf(a).some((first) => readingsOf(b).some((second) => shareSubject(first, second)));
}

function shareSubject(a: Reading, b: Reading): boolean {
  if (isFact(a) || isFact(b)) return isFact(a) ? rivalsFact(a, b) : rivalsFact(b, a);
  const [subjectA, subjectB] = [subjectOf(a), subjectOf(b)];
  const isBare = (subject: readonly Token[], reading: Reading) =>
    reading.question.length === 0 && !subject.some(({ weight }) => weight > WEIGHT.light);
  if ((isBare(subjectA, a) || isBare(subjectB, b)) && differ(wordsOf(a.keywords), wordsOf(b.keywords), true))
    return false;
  if (corrects(a, b) || corrects(b, a)) return true;
  if (differ(subjectA.filter(isNoun), subjectB.filter(isNoun), false) || swapRoles(a, b)) return false;
  if (isBare(subjectA, a) || isBare(subjectB, b)) {
    const sharesWrong = a.allWrong.some((text) =>
      b.allWrong.some((other) => fingerprintOf(text) === fingerprintOf(other)),
    );
    return sharesWrong && [a, b].every(({ correct }) => wordsOf(correct).length <= LONGEST_BARE_VALUE);
  }
  return measureAlike(a, b);
}

function isFact({ correction }: Reading): boolean {
  return correction.wrongPattern === "";
}

function rivalsFact(fact: Reading, other: Reading): boolean {
  const entitiesOf = ({ correction }: Reading) => wordsOf(correction.entities.flatMap(read));
  if (differ(entitiesOf(fact), entitiesOf(other), true)) return false;
  if (fact.question.length > 0 && other.question.length > 0) {
    return questionOf(fact) === questionOf(other) && !nameTwoSubjects(fact.correct, other.correct, fact.question);
  }
  if (narrowsByQuestion(fact) || narrowsByQuestion(other)) return false;
  const namesSubject = fact.correct.some((statement) => subjectTermsOf(statement).size > 0);
  if (!namesSubject && differ(wordsOf(fact.keywords), wordsOf(other.keywords), true)) return false;
  if (isFact(other)) return likenessOfTexts(fact.correct, other.correct) !== undefined;
  const said = [...openingsOf(other.correct), ...openingsOf(other.wrong)];
  // Another audience is reason enough for another number, as for a price in its own currency.
  const isForOthers = !sameAudience(fact.correction.audience, other.correction.audience);
  const likenesses = openingsOf(fact.correct).flatMap((own) => said.flatMap((each) => likenessOf(own, each) ?? []));
  return likenesses.some((likeness) => isForOthers || likeness !== "unclear");
}

/** "It takes 3 days" is said of France alone, if that is what was asked. */
function narrowsByQuestion({ question, correct }: Reading): boolean {
  const said = termsOf(wordsOf(correct));
  return wordsOf(question).some((word, i) => isStrong(word) && !said.has(word.term) && !(i === 0 && isHow(question)));
}

/** The word after "how" asks for a measure, and names no subject. */
function isHow([first]: Reading["question"]): boolean {
  const [opening, next] = first?.tokens ?? [];
  return opening?.word.form === "how" && next !== undefined && isStrong(next);
}

function textKeyOf(reading: Reading, text: Reading["wrong"]): Term {
  return pair(join(TEXT, questionOf(reading)), fingerprintOf(text));
}

function questionOf({ question }: Reading): Term {
  return fingerprintOf(question);
}

/** The words that the two texts share, less those of the question and those that are part of a disputed name. */
function subjectOf({ wrong, correct, question, contrasts }: Reading): Token[] {
  const inCorrect = new Set(wordsOf(correct).map(({ term }) => term));
  const asked = new Set(wordsOf(question).map(({ term }) => term));
  const disputed = new Set(
    contrasts.flatMap((contrast) =>
      contrast.kind === "quantity" || contrast.kind === "words" ? contrast.wrong.map(({ term }) => term) : [],
    ),
  );
  const shared = wrong.flatMap(({ tokens }) =>
    tokens.filter((token, i) => {
      const next = tokens[i + 1];
      if (token.weight === 0 || !inCorrect.has(token.term) || asked.has(token.term)) return false;
      if (token.quantity && (disputed.has(token.term) || (next?.start === token.start && disputed.has(next.term))))
        return false;
      // The "New" of New York → New Jersey.
      return !(token.isName && i > 0 && next?.isName && !inCorrect.has(next.term) && tokens[i - 1]?.weight === 0);
    }),
  );
  const hasDate = contrasts.some((contrast) =>
    contrast.wrong.some(({ quantity }) => quantity?.dimension === "date" || quantity?.dimension === "monthOfYear"),
  );
  return distinct(hasDate ? shared.filter(({ quantity }) => quantity?.dimension !== "none") : shared);
}

function isNoun({ weight }: Token): boolean {
  return weight > WEIGHT.light;
}

/** Whether each side has a word that the other lacks or, `wholly`, whether they have none in common. */
function differ(a: readonly Token[], b: readonly Token[], wholly: boolean): boolean {
  const hasOwn = (own: readonly Token[], other: readonly Token[]) => {
    const theirs = new Set(other.map(({ term }) => term));
    const count = own.filter(({ term }) => !theirs.has(term)).length;
    return count > 0 && (!wholly || count === own.length);
  };
  return hasOwn(a, b) && hasOwn(b, a);
}

/** "From Paris to Rome" and "from Rome to Paris" have the same words, and are different routes. */
function swapRoles(a: Reading, b: Reading): boolean {
  const after = ({ wrong }: Reading, role: Token["role"]) =>
    wrong.flatMap(({ tokens }) =>
      tokens.filter((token, i) => isStrong(token) && !token.quantity && tokens[i - 1]?.role === role),
    )[0]?.term;
  const origin = after(a, "from");
  return origin !== undefined && origin === after(b, "to") && after(a, "to") === after(b, "from");
}

function corrects(later: Reading, earlier: Reading): boolean {
  const correct = fingerprintOf(earlier.correct);
  return later.allWrong.some((text) => fingerprintOf(text) === correct);
}

/** What shipping costs and how long it takes are two facts about one subject. */
function measureAlike(a: Reading, b: Reading): boolean {
  const quantitiesOf = ({ contrasts }: Reading) =>
    contrasts.flatMap(({ wrong, right }) => [...wrong, ...right].flatMap(({ quantity }) => quantity ?? []));
  const [first, second] = [quantitiesOf(a), quantitiesOf(b)];
  return (
    first.length === 0 ||
    second.length === 0 ||
    first.some((quantity) => second.some((other) => comparable(quantity, other)))
  );
}
