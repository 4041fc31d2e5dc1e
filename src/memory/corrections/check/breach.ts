import { type Features, probability } from "../../../platform/logistic.ts";
import { claimOf } from "../claim/claim.ts";
import { formOf, type Texts } from "../claim/texts.ts";
import calibration from "./calibration.json" with { type: "json" };
import { type Finding, givesOtherValue } from "./decision.ts";
import { type Evidence, scaled, verdictFeatures } from "./evidence.ts";
import { isOnSubject } from "./word-evidence.ts";

/** Of its subject, for an answer to be plainly about a correction whose mistake it does not repeat. */
const PLAIN_SHARE = 0.8;

/** Whether the passage is to be held against the fact or the rule itself, and not only against a known mistake. */
export function mayBreach(evidence: Evidence<Texts>): boolean {
  const { entry, words, isRightNearby } = evidence;
  if (formOf(entry.correction) !== "mistake") return true;
  if (!words || words.givesRight || isRightNearby || words.mentioned > 0) return false;
  const isOther = words.contrast.kind === "quantity" ? words.givesOther : words.contrast.kind === "words";
  return isOther && isOnSubject(words) && words.subject >= PLAIN_SHARE;
}

export function breachFeatures(evidence: Evidence<Texts>): Features {
  const { asks, givesRight, givesOther, subject, displaced, unnamed, renamed, far, late } = verdictFeatures(evidence);
  const { contradiction } = evidence.breach?.inference ?? {};
  const all = { asks, givesRight, givesOther, subject, displaced, unnamed, renamed, far, late };
  return {
    ...Object.fromEntries(Object.entries(all).map(([name, value]) => [name, value ?? 0])),
    breaches: scaled(contradiction),
  };
}

/** Whether a passage contradicts a fact, or breaks a rule. */
export function decideBreach<C extends Texts>(evidence: Evidence<C>): Finding<C> {
  const { entry, statement, breach } = evidence;
  const { correction } = entry;
  const { weights, wrongFrom, unsureFrom } = calibration.breach[correction.kind];
  const confidence = breach ? probability(breachFeatures(evidence), weights) : calibration.words.clear;
  const doubt = givesOtherValue(evidence) ? "other_value" : confidence >= unsureFrom ? "unsure" : "clear";
  const says = confidence >= wrongFrom ? "wrong" : doubt;
  return {
    correction,
    says,
    confidence,
    span: { start: statement.start, end: statement.end },
    get reason() {
      return `${REASONS[correction.kind][says]} “${claimOf(correction).right}”.`;
    },
  };
}

const REASONS = {
  fact: {
    wrong: "It contradicts",
    unsure: "It may contradict",
    other_value: "It gives another value than",
    clear: "It does not contradict",
  },
  rule: {
    wrong: "It breaks the rule",
    unsure: "It may break the rule",
    other_value: "It may break the rule",
    clear: "It keeps to the rule",
  },
};
