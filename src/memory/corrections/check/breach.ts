import { type Features, probability } from "../../../platform/logistic.ts";
import { read, type Statement, wordsOf } from "../../../text/statements.ts";
import { isStrong, termsOf } from "../../../text/token.ts";
import { sameAudience } from "../audience.ts";
import { claimOf } from "../claim/claim.ts";
import { isNamed } from "../claim/cue.ts";
import { formOf, type Texts } from "../claim/texts.ts";
import { isForeign } from "../claim/values.ts";
import type { Entry } from "../index/domain-index.ts";
import type { Shelf } from "../index/search.ts";
import calibration from "./calibration.json" with { type: "json" };
import { type Finding, givesOtherValue } from "./decision.ts";
import { type Evidence, hasMistake, scaled, verdictFeatures } from "./evidence.ts";
import { isOnSubject, type WordEvidence } from "./word-evidence.ts";

/** Of its subject, for an answer to be plainly about a correction whose mistake it does not repeat. */
const PLAIN_SHARE = 0.8;
/** Each costs a pass of the verifier, though only when an answer is about to be blocked. */
const MOST_ALTERNATIVES = 4;

/** The evidence of words and vectors that needs no wrong text. */
const SHARED_FEATURES = ["asks", "givesRight", "subject", "displaced", "unnamed", "renamed", "far", "late"];

const VERBS = {
  fact: { wrong: "contradicts", unsure: "may contradict", clear: "does not contradict" },
  rule: { wrong: "breaks the rule", unsure: "may break the rule", clear: "keeps to the rule" },
};

/** Whether the passage is to be held against the fact or the rule itself, and not only against a known mistake. */
export function mayBreach({ entry, statement, words, isRightNearby }: Evidence<Texts>): boolean {
  if (formOf(entry.correction) !== "mistake") return true;
  if (!words || words.givesRight || isRightNearby || words.mentioned > 0) return false;
  const isOther = words.givesOther || givesOtherName(statement, words);
  return isOther && isOnSubject(words) && words.subject >= PLAIN_SHARE;
}

/** Other words, and a bare answer's name, are as often a synonym of the right one: "eggplant", "the Bodensee". */
function givesOtherName({ tokens }: Statement, { contrast, isLocal }: WordEvidence): boolean {
  const { kind, anchoredBy, wrong, right } = contrast;
  const isOfNames = kind === "words" && anchoredBy === "text" && wrong.every(isNamed) && right.some(isNamed);
  const others = tokens.filter((token) => isStrong(token) && isForeign(token, contrast));
  return isOfNames && isLocal && others.length > 0 && others.every(({ isName }) => isName);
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
  const confidence = breach ? probability(breachFeatures(evidence), weights) : calibration.words.clear;
  const verdict = confidence >= wrongFrom ? "wrong" : confidence >= unsureFrom ? "unsure" : "clear";
  if (verdict !== "wrong" && hasMistake(evidence)) return undefined;
  const isOtherValue = verdict !== "wrong" && givesOtherValue(evidence);
  return {
    correction,
    says: isOtherValue ? "other_value" : verdict,
    confidence,
    span: { start: statement.start, end: statement.end },
    get reason() {
      const verb = isOtherValue ? "gives another value than" : VERBS[correction.kind][verdict];
      return `It ${verb} “${claimOf(correction).right}”.`;
    },
  };
}

/** The other facts of a check that may be about the same thing, and first those that have the statement's words. */
export function alternativesTo<C extends Texts>(
  { entry, statement }: Evidence<C>,
  shelves: readonly Shelf<C>[],
): Entry<C>[] {
  if (entry.correction.kind === "rule") return [];
  const isAlternative = (other: Entry<C>) => other.correction.kind === "fact" && other.correct !== entry.correct;
  const shared = ({ subject }: Entry<C>) => subject.filter((term) => entry.subject.includes(term)).length;
  const said = termsOf(statement.tokens.filter(isStrong));
  const echoed = ({ correction }: Entry<C>) =>
    wordsOf(read(correction.correctAnswer)).filter(({ term }) => said.has(term)).length;
  return shelves
    .flatMap(({ domain, accepts }) => domain.alike(entry.subject, entry).filter((other) => accepts(other.correction)))
    .filter(isAlternative)
    .map((other) => ({ other, nearness: shared(other) + echoed(other) }))
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_ALTERNATIVES)
    .map(({ other }) => other);
}

export function excusedBy<C extends Texts>({ correction: other }: Entry<C>, finding: Finding<C>): Finding<C> {
  const { domain, audience } = finding.correction;
  const inOneDomain = sameAudience(other.audience, audience) ? "other_value" : "depends_on_audience";
  return {
    ...finding,
    says: other.domain === domain ? inOneDomain : "right_in_another_domain",
    reason: `${finding.reason} But it agrees with “${claimOf(other).right}”, which is in service too.`,
  };
}
