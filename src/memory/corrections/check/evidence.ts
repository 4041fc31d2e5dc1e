import type { Features } from "../../../platform/logistic.ts";
import { holdsCode } from "../../../text/codes.ts";
import { impliedBy } from "../../../text/reply.ts";
import { disownsPrevious, isQuestion } from "../../../text/stance.ts";
import type { Statement } from "../../../text/statements.ts";
import { isReply, isStrong } from "../../../text/token.ts";
import { isNamed } from "../claim/cue.ts";
import type { Inference } from "../claim/inference.ts";
import { formOf, type Texts } from "../claim/texts.ts";
import { isForeign, rightValuesIn } from "../claim/values.ts";
import type { Entry } from "../index/domain-index.ts";
import type { Passage } from "./premise.ts";
import { isOnSubject, isPlain, type Place, strengthOf, type WordEvidence, wordEvidence } from "./word-evidence.ts";

/** A statement that may repeat a correction's mistake, and what its words show. */
export interface Candidate<C extends Texts> {
  entry: Entry<C>;
  statement: Statement;
  /** Undefined: the correction's texts differ in no way that words can look for. */
  words: WordEvidence | undefined;
  /** Whether the statement has one of the claim's wrong codes. Undefined: the claim has none. */
  hasToken: boolean | undefined;
  /** Of the claim to the statement, or to the question that it answers. Undefined: there are no vectors. */
  similarity?: number | undefined;
  /** How far its chance of being a mistake is above the least that is worth reading. Undefined: it was not ranked. */
  promise?: number;
}

/** All that is known of a candidate once its passage has been read. */
export interface Evidence<C extends Texts> extends Candidate<C> {
  /** The passage, or the answer before it, gives the correct value in another statement. */
  isRightNearby: boolean;
  /** The next statement takes it back: "That is outdated". */
  isDisowned: boolean;
  /** The passage against the wrong statement and, unless that settled it, the right one. */
  verifier?: { passage: Passage; wrong: Inference; right: Inference | undefined };
  /** The passage against the fact or the rule itself. */
  breach?: { passage: Passage; inference: Inference };
}

export function candidateAt<C extends Texts>(entry: Entry<C>, place: Place): Candidate<C> {
  const { statement, previous, conversation } = place;
  const implied = impliedBy(statement, previous ?? conversation.statements.at(-1));
  let words: WordEvidence | undefined;
  for (const each of implied ? [place, { ...place, statement: implied }] : [place]) {
    for (const contrast of entry.contrasts) {
      const next = wordEvidence(contrast, each);
      if (!words || strengthOf(next) > strengthOf(words)) words = next;
    }
  }
  const hasToken = entry.tokens.length > 0 ? entry.tokens.some((code) => holdsCode(statement.text, code)) : undefined;
  return { entry, statement, words, hasToken };
}

export function withSurroundings<C extends Texts>(candidate: Candidate<C>, around: readonly Statement[]): Evidence<C> {
  const { statement, words } = candidate;
  const next = around[around.indexOf(statement) + 1];
  const givesRight = (other: Statement) =>
    other !== statement && words && rightValuesIn(other.tokens, words.contrast).length > 0;
  return {
    ...candidate,
    isRightNearby: around.some(givesRight),
    isDisowned: next !== undefined && disownsPrevious(next.tokens),
  };
}

/** Whether there is a wrong text to hold it against. A fact has one only from those that it replaced. */
export function hasMistake({ entry, words }: Candidate<Texts>): boolean {
  return formOf(entry.correction) === "mistake" || (words?.contrast.inherited !== undefined && words.mentioned > 0);
}

/** The wrong value is plainly said of the subject, and no word around it could name another. */
export function isCertain({ entry, words, hasToken, isRightNearby, isDisowned }: Evidence<Texts>): boolean {
  if (!words || !isPlain(words) || isDisowned || hasToken === false) return false;
  const { anchor, wrong, kind, anchoredBy } = words.contrast;
  if (isRightNearby && (kind === "omission" || anchoredBy !== "text" || !words.isLocal)) return false;
  // Of a pasted reply, other words than the correct text's may be in any sentence, right or wrong.
  if (entry.isExcerpt && kind === "words") return false;
  // A correction that is only two values is about whatever has the wrong one.
  if (anchor.length === 0 && (kind === "quantity" || kind === "phrase")) return true;
  // A quantity or a name is not beside a whole subject of several words by chance.
  const isExact = hasToken || kind === "quantity" || wrong.some(isNamed);
  const isTelling = isExact && (words.isLocal || anchoredBy === "question") && anchor.filter(isStrong).length > 1;
  const isWhole = words.isWhole && words.mentioned === 1;
  return isWhole && words.foreign <= Number(isTelling) && words.foreignAround <= Number(isTelling && words.isLocal);
}

/** The words are as good as the wrong text's own, so that the verifier could add nothing. */
export function isBeyondDoubt(evidence: Evidence<Texts>): boolean {
  const { words, isRightNearby } = evidence;
  return (
    !!words?.isEcho &&
    words.subject === 1 &&
    words.contrast.anchor.some(isStrong) &&
    !isRightNearby &&
    isCertain(evidence)
  );
}

export function wordFeatures({ statement, words, hasToken }: Candidate<Texts>): Features {
  const always = {
    hasToken: Number(hasToken === true),
    lacksToken: Number(hasToken === false),
    asks: Number(isQuestion(statement.tokens)),
  };
  if (!words) return always;
  const { mentioned, subject, contrast, givesRight } = words;
  const isValue = contrast.kind === "quantity" || contrast.kind === "words";

  const givesWrong = isValue && mentioned >= 0.75 && !givesRight;
  const isSilent = mentioned === 0 && !statement.tokens.some(isReply);
  return {
    ...always,
    mentioned,
    mentionedQuantity: contrast.kind === "quantity" ? mentioned : 0,
    lacksQuantity: contrast.kind === "quantity" ? 1 - mentioned : 0,
    lacksName: Number(isSilent && contrast.kind === "words" && contrast.wrong.some(isNamed)),
    /** Neither the wrong value, nor a yes or no, nor the subject. */
    lacksAll: Number(isSilent) * (1 - subject),
    rightMentioned: words.rightMentioned,
    onlyRightQuantity: Number(contrast.kind === "quantity" && givesRight && mentioned === 0),
    asserted: Number(words.isAsserted),
    givesRight: Number(isValue && givesRight),
    givesOther: Number(words.givesOther && mentioned === 0),
    subject: contrast.anchor.length > 0 ? subject : 0,
    displaced: Number(words.isDisplaced),
    unnamed: words.unnamed,
    foreign: Math.min(1, words.foreign / 4),
    plain: Number(isPlain(words)),
    plainAndWhole: Number(isPlain(words) && words.isWhole && mentioned === 1 && contrast.anchor.some(isStrong)),
    /** Another subject can be in the question or the earlier turns, where the words do not see it. */
    leans: Number(!words.isLocal) * Math.min(1, words.foreignAround / 2),
    /** A name and the wrong value seldom meet by chance, whatever stands between them. */
    namedWithValue: Number(givesWrong && contrast.anchor.some(isNamed) && words.unnamed === 0 && !words.isDisplaced),
    /** Nor do the correction's own question and its wrong answer. */
    answersWithValue: Number(givesWrong && contrast.anchoredBy === "question" && subject > 0.9 && isOnSubject(words)),
  };
}

/** Beyond this, the verifier is no more often right for being surer. */
const SUREST = 6;
/** From this similarity up, nearness tells nothing more. */
const NEAR = 0.55;
/** In characters from the answer's start. */
const LATE = 300;

export function scaled(odds = -SUREST): number {
  return Math.max(-1, Math.min(1, odds / SUREST));
}

export function verdictFeatures(evidence: Evidence<Texts>): Features {
  const { wrong, right } = evidence.verifier ?? {};
  const { words, statement } = evidence;
  const features = wordFeatures(evidence);
  return {
    ...features,
    /** As `namedWithValue`, with no help from a question that may be about something else. */
    namedHere: words?.isLocal && words.subject > 0.5 ? (features.namedWithValue ?? 0) : 0,
    /** None of the subject's names is anywhere, and the statement has one of its own. */
    renamed: Number(
      words?.unnamed === 1 && statement.tokens.some((token) => token.isName && isForeign(token, words.contrast)),
    ),
    /** The verifier now and then sees a mistake in an answer on quite another matter. */
    far: Math.max(0, 1 - (evidence.similarity ?? NEAR) / NEAR),
    /** Each passage of a long answer is one more chance for it to see a mistake where the wrong value is not. */
    late: Math.min(1, statement.start / LATE) * (1 - (words?.mentioned ?? 0)),
    rightNearby: Number(evidence.isRightNearby),
    entailsWrong: scaled(wrong?.entailment),
    contradictsWrong: scaled(wrong?.contradiction),
    entailsRight: scaled(right?.entailment),
    contradictsRight: scaled(right?.contradiction ?? wrong?.entailment),
  };
}
