import { clauseOf } from "../../../text/clauses.ts";
import type { Conversation } from "../../../text/conversation.ts";
import { WEIGHT } from "../../../text/rarity.ts";
import type { Statement } from "../../../text/statements.ts";
import { isStrong, type Span, Stance, type Token, totalWeight } from "../../../text/token.ts";
import { type Contrast, disputedIn } from "../claim/contrast.ts";
import { type Cue, isNamed, matches, names, weightIn } from "../claim/cue.ts";
import { isForeign, rightValuesIn, wrongValuesIn } from "../claim/values.ts";

/** A statement with what may supply its subject. */
export interface Place {
  statement: Statement;
  previous: Statement | undefined;
  conversation: Conversation;
}

/** What a statement's words show of one contrast. Shares are of word weight, from 0 to 1. */
export interface WordEvidence {
  contrast: Contrast;
  span: Span;
  /** The share of the wrong value that is there, however it is held. */
  mentioned: number;
  /** The same for the correct value. */
  rightMentioned: number;
  /** It is held as the wrong text holds it: not denied, asked, reported or past. */
  isAsserted: boolean;
  /** The correct value is given, of the same subject. */
  givesRight: boolean;
  /** A quantity of the same kind is given, which is neither. */
  givesOther: boolean;
  /** The share of the subject that the statement, or what it leans on, names. */
  subject: number;
  /** Another word stands where one of the subject's would: "sick leave" for "annual leave". */
  isDisplaced: boolean;
  /** It is so in the question, and the subject is not named again in full: the user asks about something else. */
  isAskedOtherwise: boolean;
  /** The subject has names, and the share of them that is nowhere. */
  unnamed: number;
  /** How many words beside the value could name another subject, counted twice where they stand as one would. */
  foreign: number;
  /** The same in the question, earlier turns and sentence before, where the subject had to be sought there. */
  foreignAround: number;
  /** The statement or its heading names the subject, with no help. */
  isLocal: boolean;
  /** The user asks the correction's own question, and nothing else. */
  isOwnQuestion: boolean;
  /** Every telling word of the subject is there. */
  isWhole: boolean;
  /** Beside its value, the statement has no word that the correction lacks, and its heading and the question none that could be a subject. */
  isEcho: boolean;
}

/** The least share of a subject that the words go by. */
const SUBJECT_SHARE = 0.6;
/** The same where there is no wrong value to go by. */
const PLAIN_SHARE = 0.8;

export function wordEvidence(contrast: Contrast, place: Place): WordEvidence {
  const { statement } = place;
  const { tokens } = statement;
  const { wrong, kind } = contrast;
  const asserted = wrongValuesIn(tokens, contrast);
  const isOther = (token: Token) =>
    !token.stance &&
    disputedIn(contrast).some((cue) => cue.quantity?.dimension === token.quantity?.dimension) &&
    isForeign(token, contrast);
  const other = kind === "quantity" ? tokens.find(isOther) : undefined;
  const mention = tokens.find((token) => wrong.some((cue) => matches(cue, token)));

  const values = asserted.length > 0 ? asserted : [mention ?? other];
  const subjects = values.map((value) => ({ value, ...subjectOf(value, contrast, place) }));
  const { value, ...subject } = subjects.reduce((best, next) => (meritOf(next) > meritOf(best) ? next : best));
  // In "annual leave is 12 days and sick leave is 15", the correct value is there by chance.
  const isOfSubject = (right: Token) => {
    const own = kind === "quantity" && right.clause !== value?.clause ? subjectOf(right, contrast, place) : undefined;
    return !own || (!own.isDisplaced && own.foreign < 2);
  };
  const share = weightIn(wrong, tokens) / (totalWeight(wrong) || 1);
  return {
    contrast,
    span: spanOf(value, contrast, statement),
    mentioned:
      asserted.length > 0 && (kind === "quantity" || kind === "phrase")
        ? 1
        : kind === "quantity"
          ? Number(mention !== undefined)
          : share,
    rightMentioned: weightIn(contrast.right, tokens) / (totalWeight(contrast.right) || 1),
    isAsserted: asserted.length > 0,
    givesRight: rightValuesIn(tokens, contrast).some(isOfSubject),
    givesOther: other !== undefined,
    ...subject,
  };
}

/** The wrong value is asserted, the subject is there, and nothing speaks against either. */
export function isPlain(words: WordEvidence): boolean {
  return words.isAsserted && !words.givesRight && isOnSubject(words);
}

export function isOnSubject({ subject, isDisplaced, unnamed }: Subject): boolean {
  return subject >= SUBJECT_SHARE && !isDisplaced && unnamed < 0.5;
}

export function isPlainlyOnSubject(words: Subject): boolean {
  return isOnSubject(words) && words.subject >= PLAIN_SHARE;
}

/** Orders the readings of one statement, of which the most incriminating counts. */
export function strengthOf(words: WordEvidence): number {
  return 4 * Number(isPlain(words)) + Number(words.isAsserted) + words.mentioned + meritOf(words);
}

type Subject = Pick<
  WordEvidence,
  | "subject"
  | "isDisplaced"
  | "isAskedOtherwise"
  | "unnamed"
  | "foreign"
  | "foreignAround"
  | "isLocal"
  | "isOwnQuestion"
  | "isWhole"
  | "isEcho"
>;

function meritOf({ subject, isDisplaced, foreign }: Subject): number {
  return subject - Number(isDisplaced) - foreign / 10;
}

/** Each word of the subject is sought outwards from the value. Meeting another in its place on the way displaces it. */
function subjectOf(
  value: Token | undefined,
  contrast: Contrast,
  { statement, previous, conversation }: Place,
): Subject {
  const { anchor, anchoredBy } = contrast;
  const clause = value ? clauseOf(value, statement.tokens) : statement.tokens;
  const circles = [
    clause,
    statement.tokens,
    statement.heading.tokens,
    conversation.question.tokens,
    previous?.tokens ?? [],
    conversation.topic.flatMap(({ tokens }) => tokens),
  ];
  // "Our former CEO" and "all but sale items" name the subject only to leave it out.
  const isLeftOut = (token: Token, cue: Cue) =>
    value &&
    token.start > value.start &&
    clause.includes(token) &&
    token.stance & ~cue.stance & ~value.stance & (Stance.former | Stance.denied);
  const circleOf = (cue: Cue) =>
    circles.findIndex((words) => words.some((token) => token !== value && names(cue, token) && !isLeftOut(token, cue)));
  const sought = anchor.map((cue) => ({ cue, weight: cue.weight, circle: circleOf(cue) }));
  const missing = sought.filter(({ circle }) => circle < 0);
  const named = sought.filter(({ cue }) => isNamed(cue) || cue.kind === "label");
  const isStranger = (token: Token | undefined) =>
    token !== value && isForeign(token, contrast) && isStrong(token) && !token.quantity && token.word.kind !== "mark";
  const countForeign = (words: readonly Token[]) => words.filter(isStranger).length;
  // A word right after the subject's may name a part or kind of it: "annual leave carryover", "the Pro Plus plan".
  const narrows = clause.some(
    (token, i) => isStranger(clause[i + 1]) && anchor.some((cue) => isStrong(cue) && names(cue, token)),
  );
  const isAlone = anchor.some(isStrong) && !sought.some(({ cue, circle }) => isStrong(cue) && circle === 0);

  const leansOutwards = sought.length === 0 || sought.some(({ cue, circle }) => isStrong(cue) && circle !== 0);
  const furthest = Math.max(missing.some(isStrong) ? 3 : 0, ...sought.filter(isStrong).map(({ circle }) => circle));
  const found = 1 - totalWeight(missing) / (totalWeight(anchor) || 1);
  return {
    // Any one keyword names the subject.
    subject:
      anchoredBy === "keywords" && (found > 0 || countForeign([...clause, ...conversation.question.tokens]) === 0)
        ? 1
        : found,
    isDisplaced: sought.some(({ cue, circle }) =>
      circles.slice(0, circle < 0 ? undefined : circle).some((words) => isDisplacedIn(words, cue, contrast)),
    ),
    isAskedOtherwise: sought.some(
      ({ cue, circle }) =>
        !conversation.question.tokens.some((token) => names(cue, token)) &&
        (circle < 0 || circle > 2 || cue.kind === "period") &&
        isDisplacedIn(conversation.question.tokens, cue, contrast),
    ),
    unnamed: missing.some(({ cue }) => cue.kind === "label")
      ? 1
      : named.filter(({ circle }) => circle < 0).length / (named.length || 1),
    foreign: countForeign(clause) * (narrows || isAlone ? 2 : 1),
    isLocal: furthest < 3,
    isOwnQuestion:
      anchoredBy === "question" &&
      anchor.every((cue) => !isStrong(cue) || conversation.question.tokens.some((token) => names(cue, token))) &&
      countForeign(conversation.question.tokens) === 0,
    isWhole: anchoredBy === "keywords" || !missing.some(isStrong),
    isEcho:
      furthest < 2 &&
      countForeign(circles.slice(2, 4).flat()) === 0 &&
      statement.tokens.every((token) => token === value || echoes(token, contrast)),
    foreignAround: leansOutwards ? countForeign(circles.slice(2, furthest + 1).flat()) : 0,
  };
}

function echoes(token: Token, { anchor, wrong }: Contrast): boolean {
  const isOwn = (cue: Cue) => matches(cue, token) || cue.before === token.term;
  return (
    token.role === "article" ||
    token.role === "present" ||
    token.role === "mark" ||
    anchor.some(isOwn) ||
    wrong.some(isOwn)
  );
}

function isDisplacedIn(words: readonly Token[], cue: Cue, contrast: Contrast): boolean {
  // The days of "how many days" are what is counted, and no rate.
  const isOtherPeriod = (token: Token) =>
    token.role === "period" &&
    !token.word.form.endsWith("s") &&
    !contrast.anchor.some(({ term }) => term === token.term);
  if (cue.kind === "period") return words.some(isOtherPeriod);
  if (cue.weight <= WEIGHT.light) return false;
  const isRival = (token: Token | undefined) =>
    isForeign(token, contrast) && !cue.quantity === !token.quantity && (token.isName || !isNamed(cue));
  return words.some(({ term }, i) => {
    if (term === cue.after && isRival(words[i - 1])) return true;
    return term === cue.before && isStrong(cue) && isRival(words[words[i + 1]?.role === "article" ? i + 2 : i + 1]);
  });
}

/** From the first to the last of the correction's words around the value. */
function spanOf(value: Token | undefined, { anchor, wrong, kind }: Contrast, statement: Statement): Span {
  if (!value || statement.isComposed || kind === "phrase") return { start: statement.start, end: statement.end };
  const cues = anchor.concat(wrong);
  const cued = clauseOf(value, statement.tokens).filter(
    (token) => token === value || cues.some((cue) => matches(cue, token)),
  );
  return { start: Math.min(...cued.map(({ start }) => start)), end: Math.max(...cued.map(({ end }) => end)) };
}
