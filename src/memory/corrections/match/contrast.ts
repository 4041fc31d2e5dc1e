import { fingerprintOf } from "./text/fingerprint.ts";
import { comparable } from "./text/quantities.ts";
import { WEIGHT } from "./text/rarity.ts";
import { isQuestion } from "./text/stance.ts";
import { read, type Statement } from "./text/statements.ts";
import { NO_TERM, type Term } from "./text/term.ts";
import { isStrong, isVerb, type Quantity, Stance, type Token, totalWeight } from "./text/token.ts";
import { ENGLISH } from "./text/tokenize.ts";
import { CHECK } from "./tuning.ts";

/** A word to look for in an answer, with what the correction's own text says of it. */
export interface Cue {
  term: Term;
  weight: number;
  stance: number;
  quantity: Quantity | undefined;
  /** The words beside it that belong to the same phrase. Another word in its place there means another thing. */
  before: Term;
  after: Term;
  isName: boolean;
}

/** What a wrong sentence and its correction share, and where they differ. */
export interface Contrast {
  /**
   * - `quantity`: 12 days → 15 days
   * - `words`: Bern → Basel
   * - `negation`: refundable → not refundable
   * - `omission`: paid → paid after probation
   * - `phrase`: only grammar or order differs, so only the very words are wrong
   */
  kind: "quantity" | "words" | "negation" | "omission" | "phrase";
  /** The subject. */
  anchor: readonly Cue[];
  wrong: readonly Cue[];
  right: readonly Cue[];
  /** The wrong text is in the present, so that an answer about the past does not repeat it. */
  isPresent: boolean;
  /** The subject comes from keywords alone, and an answer that names no subject at all is about it too. */
  isAnchorOptional: boolean;
}

/** What else a correction says of its subject. */
export interface Setting {
  question: readonly Statement[];
  keywords: readonly Statement[];
}

const NO_SETTING: Setting = { question: [], keywords: [] };
const NO_CUES: readonly Cue[] = [];

/** Whether two texts differ only in how they are written. */
export function saysTheSame(wrong: string, correct: string): boolean {
  return fingerprintOf(read(wrong)) === fingerprintOf(read(correct));
}

/** One contrast for each sentence of the wrong text that the correct text takes issue with. */
export function contrastsOf(
  wrong: readonly Statement[],
  correct: readonly Statement[],
  setting = NO_SETTING,
): Contrast[] {
  const repeated = new Set(correct.map((statement) => fingerprintOf([statement])));
  const agreed = wrong.filter((statement) => repeated.has(fingerprintOf([statement])));
  const disputed = agreed.length < wrong.length ? wrong.filter((statement) => !agreed.includes(statement)) : wrong;
  const correctTerms = new Set(wordsOf(correct).map(({ term }) => term));

  // A pasted answer has greetings and asides. The sentences at issue are those that the correct text echoes.
  const echoed = disputed.filter(({ tokens }) =>
    tokens.some((token) => isStrong(token) && correctTerms.has(token.term)),
  );
  const atIssue =
    echoed.length > 0 ? echoed : disputed.toSorted((a, b) => totalWeight(b.tokens) - totalWeight(a.tokens)).slice(0, 1);
  return atIssue.slice(0, CHECK.mostContrasts).flatMap((statement) => {
    const lead = wrong[wrong.indexOf(statement) - 1];
    const contrast = contrastOf(statement, correct, lead && agreed.includes(lead) ? lead : undefined, setting);
    return contrast.wrong.length > 0 ? [contrast] : [];
  });
}

export function wordsOf(statements: readonly Statement[]): Token[] {
  return statements.flatMap(({ tokens }) => tokens.filter(({ weight }) => weight > 0));
}

function contrastOf(
  statement: Statement,
  correct: readonly Statement[],
  lead: Statement | undefined,
  setting: Setting,
): Contrast {
  const said = wordsOf([statement]);
  const counterpart = closestTo(said, correct);
  const corrected = wordsOf(correct);
  const { shared, flipped, onlyWrong, onlyRight } = compare(said, corrected, counterpart);
  const cuesIn = (source: readonly Statement[], tokens: readonly Token[]) =>
    heaviest(tokens).map((token) => cueOf(token, source));

  const asked = new Set(wordsOf(setting.question).map(({ term }) => term));
  const { kind, wrong, right } = dispute(
    said,
    flipped,
    unasked(onlyWrong, asked),
    unasked(onlyRight, asked),
    counterpart,
  );
  const isWhole = kind === "negation" || kind === "omission";
  const values = new Set(wrong.map(({ term }) => term));

  const own = isWhole
    ? []
    : [...shared, ...flipped].filter((token) => !wrong.includes(token) && token.role !== "yes" && token.role !== "no");
  const borrowed = own.some(isStrong) ? [] : [...(lead ? [lead] : []), ...setting.question];
  const headed = own.some(isStrong) ? [] : statement.heading.filter(({ weight }) => weight > 0);
  let subject = [
    ...own,
    ...headed,
    ...wordsOf(own.some(isStrong) && !isWhole ? setting.question : borrowed).filter(({ term }) => !values.has(term)),
  ];
  const isAnchorOptional = !isWhole && subject.length === 0;
  if (isAnchorOptional) subject = wordsOf(setting.keywords).filter(({ term }) => !values.has(term));

  return {
    kind,
    anchor:
      subject.length > 0
        ? cuesIn([statement, ...borrowed, ...setting.question, ...setting.keywords], subject)
        : NO_CUES,
    wrong: kind === "phrase" ? phraseOf(statement) : cuesIn([statement], wrong),
    right: right.length > 0 ? cuesIn(correct, right) : NO_CUES,
    isPresent: isInPresent(statement, setting.question, own.length > 0 || isWhole),
    isAnchorOptional,
  };
}

/** The sentence of the correct text that has most in common with the wrong one. */
function closestTo(said: readonly Token[], correct: readonly Statement[]): readonly Token[] {
  const terms = new Set(said.filter((token) => !token.quantity).map(({ term }) => term));
  let best: { words: Token[]; overlap: number } = { words: [], overlap: -1 };
  for (const statement of correct) {
    const words = wordsOf([statement]);
    const overlap = isQuestion(statement.tokens)
      ? -0.5
      : totalWeight(distinct(words).filter(({ term }) => terms.has(term)));
    if (overlap > best.overlap) best = { words, overlap };
  }
  return best.words;
}

/** Pairs each word of the wrong sentence with one of the correct text. What is left over is in dispute. */
function compare(said: readonly Token[], corrected: readonly Token[], counterpart: readonly Token[]) {
  const shared: Token[] = [];
  const flipped: Token[] = [];
  const onlyWrong: Token[] = [];
  // "15 days (it used to be 12)" does not hold 12 to be right.
  const isCurrent = (token: Token) => !(token.stance & (Stance.former | Stance.doubted));
  const unpaired = new Set(corrected);
  const saidTerms = new Set(said.map(({ term }) => term));
  const isReplaced = ({ quantity }: Token) =>
    quantity &&
    counterpart.some((other) => other.quantity?.dimension === quantity.dimension && !saidTerms.has(other.term));
  const byTerm = new Map<Term, Token[]>();
  for (const token of corrected)
    if (saidTerms.has(token.term))
      byTerm.set(token.term, [...(byTerm.get(token.term) ?? []).slice(0, said.length), token]);

  for (const token of said) {
    const twins = (byTerm.get(token.term) ?? []).filter((twin) => {
      if (!isReplaced(token)) return isCurrent(twin) || !isCurrent(token) || !token.isName;
      // "15 days, and sick leave is 12": a replaced quantity may come up again, but of something else.
      const replacement = counterpart.find(
        (other) => other.quantity?.dimension === twin.quantity?.dimension && !saidTerms.has(other.term),
      );
      return (
        counterpart.includes(twin) &&
        (twin.clause === replacement?.clause || said.filter((other) => other.quantity).length > 1) &&
        twin.stance === token.stance
      );
    });
    const agrees = (twin: Token) => !((twin.stance ^ token.stance) & Stance.denied);
    const twin =
      twins.find((candidate) => unpaired.has(candidate) && agrees(candidate)) ??
      twins.find((candidate) => unpaired.has(candidate));
    if (twin) unpaired.delete(twin);
    if (twin) (agrees(twin) ? shared : flipped).push(token);
    // A repeated word is emphasis, unless it is a name that is both subject and value: "Apple TV is made by Apple".
    else if (twins.length === 0 || token.isName || token.quantity) onlyWrong.push(token);
  }
  const onlyRight = [...unpaired].filter(
    (token) => !saidTerms.has(token.term) || (token.isName && !onlyWrong.some(({ term }) => term === token.term)),
  );
  return { shared, flipped, onlyWrong, onlyRight };
}

/** A wrong text that restates its question does not dispute the question's words, unless it offers nothing else. */
function unasked(tokens: readonly Token[], asked: ReadonlySet<Term>): readonly Token[] {
  const fresh = tokens.filter(({ term }) => !asked.has(term));
  return fresh.some(isStrong) ? fresh : tokens;
}

function dispute(
  said: readonly Token[],
  flipped: readonly Token[],
  onlyWrong: readonly Token[],
  onlyRight: readonly Token[],
  counterpart: readonly Token[],
): { kind: Contrast["kind"]; wrong: readonly Token[]; right: readonly Token[] } {
  const near = onlyRight.filter((token) => counterpart.includes(token));
  const right = strongest(near.some(isStrong) ? near : onlyRight);
  const quantities = mostExact(onlyWrong.filter(({ quantity }) => quantity));
  const isRival = (a: Token, b: Token) =>
    a.quantity && b.quantity && (comparable(a.quantity, b.quantity) || a.quantity.amount === b.quantity.amount);
  const replaced = quantities.filter((token) => onlyRight.some((other) => isRival(token, other)));
  if (replaced.length > 0) {
    const replacements = onlyRight.filter((token) => replaced.some((other) => isRival(token, other)));
    const nearest = replacements.filter((token) => near.includes(token));
    return { kind: "quantity", wrong: replaced, right: nearest.length > 0 ? nearest : replacements };
  }

  const statement = said.filter(({ role }) => role !== "yes" && role !== "no");
  if (flipped.some(isStrong) || (flipped.length > 0 && !onlyWrong.some(isStrong)))
    return { kind: "negation", wrong: statement, right };
  if (onlyWrong.some(isStrong)) return { kind: "words", wrong: strongest(onlyWrong), right };
  const rewords = onlyWrong.some(({ role }) => role !== "light") || !onlyRight.some(isStrong);
  if (onlyWrong.length > 0 && (rewords || onlyWrong.length === said.length)) {
    const nouns = onlyWrong.filter(({ weight }) => weight > WEIGHT.light);
    return { kind: "words", wrong: nouns.length > 0 ? nouns : onlyWrong, right };
  }
  if (onlyRight.length > 0 && statement.length > 0) return { kind: "omission", wrong: statement, right };
  return { kind: "phrase", wrong: said, right: [] };
}

/** Of a disputed date, its day is the value: its month or year alone may well be right for another reason. */
function mostExact(quantities: readonly Token[]): readonly Token[] {
  const dates = quantities.filter(({ quantity }) => quantity?.dimension === "date");
  return dates.length > 0 ? dates : quantities;
}

function strongest(tokens: readonly Token[]): readonly Token[] {
  return tokens.some(isStrong) ? tokens.filter(isStrong) : tokens;
}

export function distinct(tokens: readonly Token[]): Token[] {
  const seen = new Set<Term>();
  return tokens.filter(({ term }) => !seen.has(term) && seen.add(term));
}

function heaviest(tokens: readonly Token[]): Token[] {
  return distinct(tokens)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, CHECK.mostCues);
}

function cueOf(token: Token, source: readonly Statement[]): Cue {
  const { tokens = [], language = ENGLISH } = source.find((statement) => statement.tokens.includes(token)) ?? {};
  const at = tokens.indexOf(token);
  const [previous, next] = [tokens[at - 1], tokens[at + 1]];
  const isNoun = (other: Token | undefined) => other?.role === "content" || other?.role === "generic";
  const leansBack =
    token.isName || token.quantity || language !== ENGLISH || isVerb(next) || previous?.role === "preposition";
  const isVerbal = !token.isName && language === ENGLISH && /(?:ed|s)$/.test(token.word.form) && previous?.isName;
  return {
    term: token.term,
    weight: isVerbal ? Math.min(token.weight, WEIGHT.character) : token.weight,
    stance: token.stance,
    quantity: token.quantity,
    before:
      previous &&
      leansBack &&
      !isVerbal &&
      (isNoun(previous) || ["preposition", "from", "to"].includes(previous.role)) &&
      !previous.quantity
        ? previous.term
        : NO_TERM,
    after: next && isNoun(next) && !next.quantity && !isVerbal ? next.term : NO_TERM,
    isName: token.isName || token.quantity?.dimension === "label",
  };
}

function phraseOf({ tokens }: Statement): Cue[] {
  const words = tokens.filter(({ role }) => role !== "mark" && role !== "article");
  if (words.length > CHECK.mostCues || !words.some(isStrong)) return [];
  return words.map((token) => ({ ...cueOf(token, []), after: token.spelling }));
}

function isInPresent(statement: Statement, question: readonly Statement[], isSentence: boolean): boolean {
  const tokens = (isSentence ? [statement] : [statement, ...question]).flatMap((source) => source.tokens);
  if (tokens.some(({ stance }) => stance & Stance.past)) return false;
  if (!isSentence)
    return (
      question.length === 0 ||
      (tokens.some(({ quantity }) => quantity && quantity.dimension !== "none") &&
        tokens.some(({ role }) => role === "present"))
    );
  return tokens.some(({ role }) => role === "present") || !tokens.some(({ word }) => word.form.endsWith("ed"));
}
