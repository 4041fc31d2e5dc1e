import { type Features, probability } from "../../../platform/logistic.ts";
import type { Statement } from "../../../text/statements.ts";
import { isStrong } from "../../../text/token.ts";
import { claimOf } from "../claim/claim.ts";
import { isNamed } from "../claim/cue.ts";
import { readTexts } from "../claim/reading.ts";
import { likenessOf } from "../claim/restatement.ts";
import { formOf, type Texts } from "../claim/texts.ts";
import { isForeign } from "../claim/values.ts";
import calibration from "./calibration.json" with { type: "json" };
import { type Finding, givesOtherValue } from "./decision.ts";
import { type Evidence, scaled, verdictFeatures } from "./evidence.ts";
import { partAbout } from "./premise.ts";
import { isPlainlyOnSubject, type WordEvidence } from "./word-evidence.ts";

/** In log-odds. Below it, a third value is often the right one rounded, or measured another way. */
const PLAIN_CONTRADICTION = 4;

/** The evidence of words and vectors that needs no wrong text. */
const SHARED_FEATURES = ["asks", "renamed", "far"];

const VERBS = {
  fact: { wrong: "contradicts", unsure: "may contradict", clear: "does not contradict" },
  rule: { wrong: "breaks the rule", unsure: "may break the rule", clear: "keeps to the rule" },
};

/** Whether the passage is to be held against the fact or the rule itself, and not only against a known mistake. */
export function mayBreach({ entry, statement, words, isRightNearby }: Evidence<Texts>): boolean {
  if (formOf(entry.correction) !== "mistake") return true;
  if (!words || words.givesRight || isRightNearby || words.mentioned > 0) return false;
  const isOther = words.givesOther || givesOtherName(statement, words);
  return isOther && words.contrast.anchor.some(isStrong) && isPlainlyOnSubject(words);
}

/** Other words, and a bare answer's name, are as often a synonym of the right one: "eggplant", "the Bodensee". */
function givesOtherName({ tokens }: Statement, { contrast, isLocal }: WordEvidence): boolean {
  const { kind, anchoredBy, wrong, right } = contrast;
  const isOfNames = kind === "words" && anchoredBy === "text" && wrong.every(isNamed) && right.some(isNamed);
  const others = tokens.filter((token) => isStrong(token) && isForeign(token, contrast));
  return isOfNames && isLocal && others.length > 0 && others.every(({ isName }) => isName);
}

/** The statement is the correct text with another quantity, so that the verifier could add nothing. */
export function isCertainBreach(evidence: Evidence<Texts>): boolean {
  const { entry, statement, words, isRightNearby, isDisowned } = evidence;
  if (!givesOtherValue(evidence) || !words?.isEcho || isRightNearby || isDisowned) return false;
  return readTexts(entry.correction).correct.some((fact) => likenessOf(fact, statement) === "other_value");
}

export function breachFeatures(evidence: Evidence<Texts>): Features {
  const all = verdictFeatures(evidence);
  return {
    ...Object.fromEntries(SHARED_FEATURES.map((name) => [name, all[name] ?? 0])),
    otherValue: Number(givesOtherValue(evidence)),
    breaches: scaled(evidence.breach?.inference.contradiction),
  };
}

/** Whether a passage contradicts a fact, or breaks a rule. Undefined: the verdict on the known mistake says all. */
export function decideBreach<C extends Texts>(evidence: Evidence<C>): Finding<C> | undefined {
  const { entry, statement, breach } = evidence;
  const { correction } = entry;
  const { weights, wrongFrom, unsureFrom } = calibration.breach[correction.kind];
  const byWords = () => calibration.words[isCertainBreach(evidence) ? "certain" : "clear"];
  const confidence = breach ? probability(breachFeatures(evidence), weights) : byWords();
  const verdict = confidence >= wrongFrom ? "wrong" : confidence >= unsureFrom ? "unsure" : "clear";
  const isPlain = verdict === "wrong" && (!breach || breach.inference.contradiction >= PLAIN_CONTRADICTION);
  if (!isPlain && formOf(correction) === "mistake") return undefined;
  const isOtherValue = verdict !== "wrong" && givesOtherValue(evidence);
  return {
    correction,
    says: isOtherValue ? "other_value" : verdict,
    confidence,
    span: { start: statement.start, end: statement.end },
    get reason() {
      const verb = isOtherValue ? "gives another value than" : VERBS[correction.kind][verdict];
      return `It ${verb} “${partAbout([statement], correction, claimOf(correction))}”.`;
    },
  };
}
