import { probability } from "../../../platform/logistic.ts";
import type { Span } from "../../../text/token.ts";
import { claimOf } from "../claim/claim.ts";
import type { Texts } from "../claim/texts.ts";
import type { Entry } from "../index/domain-index.ts";
import calibration from "./calibration.json" with { type: "json" };
import { type Evidence, isBeyondDoubt, isCertain, verdictFeatures } from "./evidence.ts";
import type { Warning } from "./verdict.ts";
import { isPlain, isPlainlyOnSubject } from "./word-evidence.ts";

/** The verdict on one correction. */
export interface Finding<C> extends Omit<Warning<C>, "doubt"> {
  says: "wrong" | Warning<C>["doubt"] | "clear";
}

/** In log-odds. */
const CLEAR_ENTAILMENT = 1.5;

/** The verdicts that no evidence is weighed for. */
const RULES = {
  wrongText: ["wrong", "It is the correction's wrong text, word for word."],
  correctText: ["clear", "It is the correction's correct text."],
  block: ["wrong", "It is one of the correction's examples of the mistake."],
  pass: ["clear", "It is one of the correction's examples of a right answer."],
  nearBlock: ["wrong", "It is nearly one of the correction's examples of the mistake."],
  nearPass: ["clear", "It is nearly one of the correction's examples of a right answer."],
} as const;

export function ruled<C>({ correction }: Entry<C>, { start, end }: Span, rule: keyof typeof RULES): Finding<C> {
  const [says, reason] = RULES[rule];
  return { correction, span: { start, end }, says, reason, confidence: Number(says === "wrong") };
}

export function decide<C extends Texts>(evidence: Evidence<C>): Finding<C> {
  const { entry, words, statement, verifier } = evidence;
  const { weights, wrongFrom, unsureFrom } = calibration.verdict;
  const confidence = verifier
    ? boundedByWords(probability(verdictFeatures(evidence), weights), evidence)
    : confidenceOfWords(evidence);
  const isWrong = verifier ? confidence >= wrongFrom : isCertain(evidence);
  const isUnsure = verifier ? confidence >= unsureFrom : isDoubtful(evidence);
  // Code tells 12 from 112 better than the verifier does.
  const says = givesOtherValue(evidence) ? "other_value" : isWrong ? "wrong" : isUnsure ? "unsure" : "clear";
  const span = words && (words.mentioned > 0 || words.givesOther) && words.subject > 0 ? words.span : statement;
  return {
    correction: entry.correction,
    says,
    confidence,
    span: { start: span.start, end: span.end },
    // Most findings are never shown.
    get reason() {
      return reasonFor(says, evidence);
    },
  };
}

/** The claim that a candidate is held against: the correction's own, or that of a text which it has inherited. */
export function claimAgainst({ entry: { correction }, words }: Pick<Evidence<Texts>, "entry" | "words">) {
  const inherited = words?.contrast.inherited;
  return claimOf(inherited === undefined ? correction : { ...correction, wrongPattern: inherited, claim: null });
}

export function gradeOfWords(evidence: Evidence<Texts>): keyof typeof calibration.words {
  if (isCertain(evidence)) return isBeyondDoubt(evidence) ? "beyondDoubt" : "certain";
  return isDoubtful(evidence) ? "doubtful" : "clear";
}

/** Where the words know better than the verifier, they keep its confidence from going one way. */
function boundedByWords(confidence: number, { words, verifier, isRightNearby }: Evidence<Texts>): number {
  if (!words) return confidence;
  const { wrongFrom, unsureFrom } = calibration.verdict;
  const unsure = Math.min(confidence, (wrongFrom + unsureFrom) / 2);
  // Another quantity, and no word of the subject: the verifier has taken one number for another.
  if (words.givesOther && words.mentioned === 0 && (words.subject === 0 || words.contrast.anchor.length === 0))
    return unsure;
  // "12 days a year" of the sick leave that was asked about is no annual leave, unless the verifier is sure that it is.
  const isHalfSure = (verifier?.wrong.entailment ?? 0) < CLEAR_ENTAILMENT;
  if (words.isAskedOtherwise && words.contrast.kind === "quantity" && words.mentioned > 0 && isHalfSure) return unsure;
  if (!words.isOwnQuestion) return confidence;

  // Asked the correction's own question, the subject is beyond doubt. What is left is which short answer was given.
  const givesRight = words.givesRight || isRightNearby;
  const isDenied = (verifier?.wrong.contradiction ?? 0) > 0;
  if (isPlain(words) && !givesRight && !isDenied) return Math.max(confidence, wrongFrom);
  const isOpen = givesRight || (!words.isAsserted && confidence < calibration.words.certain);
  return words.contrast.kind === "words" && isOpen ? unsure : confidence;
}

function confidenceOfWords(evidence: Evidence<Texts>): number {
  return calibration.words[gradeOfWords(evidence)];
}

function isDoubtful({ words, isDisowned, isRightNearby }: Evidence<Texts>): boolean {
  return words !== undefined && isPlain(words) && !isDisowned && !isRightNearby;
}

export function givesOtherValue({ words }: Pick<Evidence<Texts>, "words">): boolean {
  if (!words?.givesOther || words.mentioned > 0 || words.givesRight || words.contrast.anchoredBy === "keywords")
    return false;
  return isPlainlyOnSubject(words) && words.foreign === 0;
}

function reasonFor(says: Finding<Texts>["says"], evidence: Evidence<Texts>): string {
  const { words, verifier, hasToken } = evidence;
  const claim = claimAgainst(evidence);
  const mistake = `“${claim.wrong}”${claim.subject && words?.contrast.anchoredBy === "question" ? ` (${claim.subject})` : ""}`;
  const value = (
    hasToken ? claim.tokens : words?.contrast.kind === "quantity" && words.mentioned ? claim.wrongValues : []
  ).join(", ");
  if (says === "wrong") {
    if (value) return `It gives ${value}, as in the known mistake ${mistake}.`;
    return `It repeats the known mistake ${mistake}${verifier && !words?.isAsserted ? " in other words" : ""}.`;
  }
  if (says === "unsure") return `It may repeat the known mistake ${mistake}, but that is not certain.`;
  if (says === "other_value")
    return `It gives a value that is neither the known mistake nor the right one in “${claim.right}”.`;
  if (words?.givesRight || (verifier?.right?.entailment ?? 0) > 0)
    return `It agrees with the correction: “${claim.right}”.`;
  if (evidence.isDisowned || (verifier?.wrong.contradiction ?? 0) > 0) return `It goes against the mistake ${mistake}.`;
  if (words?.isAsserted) return `It has words of the mistake ${mistake}, but says them of something else.`;
  return words?.mentioned === 1
    ? `It mentions the mistake ${mistake} without asserting it.`
    : `It does not state the mistake ${mistake}.`;
}
