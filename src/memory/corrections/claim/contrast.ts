import { fingerprintOf } from "../../../text/fingerprint.ts";
import { lacksUnit } from "../../../text/quantities.ts";
import { impliedBy, opposite } from "../../../text/reply.ts";
import { read, type Statement, wordsOf } from "../../../text/statements.ts";
import { heaviest, isNoun, isReply, isStrong, Stance, type Token, termsOf, totalWeight } from "../../../text/token.ts";
import { type Cue, cueOf } from "./cue.ts";
import { type Dispute, disputeOf } from "./dispute.ts";

/** A wrong sentence set against its correction: what the two share is the subject, and what differs is the value. */
export interface Contrast {
  kind: Dispute["kind"];
  anchor: readonly Cue[];
  /** Where the anchor comes from. An answer that names no subject at all is also about an anchor of `keywords`. */
  anchoredBy: "text" | "question" | "keywords";
  wrong: readonly Cue[];
  right: readonly Cue[];
  /** The wrong text is in the present, so an answer about the past does not repeat it. */
  isPresent: boolean;
  /** The wrong text that it is of, if that is an inherited one. */
  inherited?: string;
}

/** What else a correction says of its subject. */
export interface Setting {
  question: readonly Statement[];
  keywords: readonly Statement[];
}

/** Bounds on the size of a compiled correction, however long its texts. */
const MOST_CONTRASTS = 6;
const MOST_CUES = 16;
const MOST_SENTENCES = 12;
/** In sentences. */
const SHORT_ANSWER = 3;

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
  const contrasts = atIssue(changedIn(wrong, correct), correct).map((statement) =>
    contrastOf(statement, correct, setting),
  );

  // A wrong "Yes" to "Do you ship to Norway?" also makes "We ship to Norway" wrong.
  const implied = wrong.length === 1 && wrong[0] && impliedBy(wrong[0], setting.question.at(-1));
  if (implied && correct[0]?.tokens[0]?.role !== wrong[0]?.tokens[0]?.role && correct[0]?.tokens[0]?.meaning?.reply) {
    contrasts.push(contrastOf(implied, [opposite(implied)], NO_SETTING));
  }
  return contrasts.filter((contrast) => contrast.wrong.length > 0);
}

/** A fact has no wrong value. Its quantities are right ones, and its question, or else its other words, their subject. */
export function contrastsOfFact(correct: readonly Statement[], { question }: Setting): Contrast[] {
  const asked = wordsOf(question).filter(({ weight }) => weight > 0);
  const about = (statements: readonly Statement[], isAsked: boolean): Contrast => {
    const said = wordsOf(statements).filter((token) => token.weight > 0 && !isReply(token));
    const values = said.filter(({ quantity }) => quantity && quantity.dimension !== "label");
    const subject = isAsked ? asked : said.filter((token) => !values.includes(token));
    return {
      kind: values.length > 0 ? "quantity" : "words",
      anchor: cuesOf(subject, (token) => cueOf(token, [...statements, ...question], "subject")),
      anchoredBy: isAsked ? "question" : "text",
      wrong: NO_CUES,
      right: cuesOf(values, (token) => cueOf(token, statements, "right")),
      isPresent: true,
    };
  };
  const whole = asked.some(isStrong) ? [about(correct, true)] : [];
  // A long answer says much that its question does not ask.
  const sentences = whole.length === 0 || correct.length > SHORT_ANSWER ? correct.slice(0, MOST_SENTENCES) : [];
  return [...whole, ...sentences.map((sentence) => about([sentence], false))];
}

/** The values that tell what kind of value is in dispute. */
export function disputedIn({ wrong, right }: Contrast): readonly Cue[] {
  return wrong.length > 0 ? wrong : right;
}

/** The sentences of a wrong text that the correct one does not repeat. */
export function changedIn(wrong: readonly Statement[], correct: readonly Statement[]): Statement[] {
  const repeated = new Set(correct.map((statement) => fingerprintOf([statement])));
  return wrong.filter((statement) => !repeated.has(fingerprintOf([statement])));
}

/** A pasted answer has greetings and asides. The sentences at issue are those that the correct text echoes. */
export function atIssue(statements: readonly Statement[], correct: readonly Statement[]): readonly Statement[] {
  if (statements.length <= 1) return statements;
  const corrected = wordsOf(correct);
  const terms = termsOf(corrected);
  const dimensions = new Set(corrected.map(({ quantity }) => quantity?.dimension));
  const echoOf = ({ tokens }: Statement) =>
    totalWeight(
      tokens.filter(
        (token) =>
          isStrong(token) && (terms.has(token.term) || (token.quantity && dimensions.has(token.quantity.dimension))),
      ),
    );
  const ranked = statements
    .map((statement) => ({ statement, echo: echoOf(statement) }))
    .sort((a, b) => b.echo - a.echo || b.statement.tokens.length - a.statement.tokens.length);
  const best = ranked[0]?.echo ?? 0;
  return ranked
    .filter(({ echo }, i) => i === 0 || (i < MOST_CONTRASTS && echo > best / 2))
    .map(({ statement }) => statement);
}

function contrastOf(statement: Statement, correct: readonly Statement[], { question, keywords }: Setting): Contrast {
  const { kind, wrong, right, subject: shared } = disputeOf(statement, correct, termsOf(wordsOf(question)));
  // In the bare answers "green tea" and "black tea", the tea is part of the value, and the question is the subject.
  const isBareAnswer =
    kind === "words" &&
    question.length > 0 &&
    statement.tokens.every((token) => isNoun(token) || token.role === "article");
  // "its 60 now" names no subject, and so leaves the wrong text's as it is.
  const unchanged = wordsOf([statement]).filter(
    (token) => !isReply(token) && !wrong.some(({ start }) => start === token.start),
  );
  const isNote =
    kind === "quantity" && 2 * totalWeight(shared.filter(isStrong)) < totalWeight(unchanged.filter(isStrong));
  const subject = isNote ? unchanged : isBareAnswer && shared.length === 1 ? [] : shared;
  const values = termsOf(kind === "phrase" ? [] : wrong);
  const borrow = (tokens: readonly Token[]) => tokens.filter(({ term, weight }) => weight > 0 && !values.has(term));

  const own = [...borrow(subject.some(isStrong) ? [] : statement.heading.tokens), ...subject];
  // "Is it A or B?" names both values, and neither is what it is about.
  const rightTerms = termsOf(kind === "words" && wordsOf(question).some(({ term }) => values.has(term)) ? right : []);
  const asked = borrow(wordsOf(question)).filter(({ term }) => !rightTerms.has(term));
  const anchoredBy = isAddress(wrong, own) ? "keywords" : sourceOfAnchor(own, asked);
  const about = [...own, ...asked, ...(anchoredBy === "keywords" ? borrow(wordsOf(keywords)) : [])];
  const sources = [statement, ...question, ...keywords];

  return {
    kind,
    anchor: cuesOf(about, (token) => cueOf(token, sources, "subject")),
    anchoredBy,
    wrong: kind === "phrase" ? phraseOf(wrong) : cuesOf(wrong, (token) => cueOf(token, sources, "value")),
    right: cuesOf(right, (token) => cueOf(token, correct, "right")),
    isPresent: isInPresent(anchoredBy === "question" ? [statement, ...question] : [statement], anchoredBy, wrong),
  };
}

function sourceOfAnchor(own: readonly Token[], asked: readonly Token[]): Contrast["anchoredBy"] {
  if (own.some(isStrong) || (own.length > 0 && asked.length === 0)) return "text";
  return asked.length > 0 ? "question" : "keywords";
}

/** An email address or a URL is its own subject, unless the correction ties it to a name: "Acme's page is …". */
function isAddress(wrong: readonly Token[], subject: readonly Token[]): boolean {
  return wrong.length === 1 && wrong[0]?.word.kind === "link" && !subject.some(({ isName }) => isName);
}

function cuesOf(tokens: readonly Token[], toCue: (token: Token) => Cue): readonly Cue[] {
  return tokens.length > 0 ? heaviest(tokens, MOST_CUES).map(toCue) : NO_CUES;
}

/** A phrase is matched letter for letter, so its cues hold spellings, in order. A long one is left to the fingerprint. */
function phraseOf(tokens: readonly Token[]): readonly Cue[] {
  if (tokens.length > MOST_CUES || !tokens.some(isStrong)) return NO_CUES;
  return tokens.map((token) => ({ ...cueOf(token, [], "value"), term: token.spelling }));
}

function isInPresent(
  statements: readonly Statement[],
  anchoredBy: Contrast["anchoredBy"],
  values: readonly Token[],
): boolean {
  const tokens = statements.flatMap((statement) => statement.tokens);
  if (tokens.some(({ stance }) => stance & Stance.past)) return false;
  // Who or when is often asked in the present and answered in the past. A price or a duration is not.
  if (
    anchoredBy === "question" &&
    values.every(({ quantity }) => !quantity || lacksUnit(quantity) || quantity.dimension === "date")
  )
    return false;
  return tokens.some(({ role }) => role === "present") || !tokens.some(({ word }) => word.form.endsWith("ed"));
}
