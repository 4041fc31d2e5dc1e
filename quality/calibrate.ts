import { writeFileSync } from "node:fs";
import { breachFeatures } from "../src/memory/corrections/check/breach.ts";
import checking from "../src/memory/corrections/check/calibration.json" with { type: "json" };
import { gradeOfWords } from "../src/memory/corrections/check/decision.ts";
import { type Evidence, verdictFeatures } from "../src/memory/corrections/check/evidence.ts";
import type { Form, Texts } from "../src/memory/corrections/claim/texts.ts";
import type { Models } from "../src/memory/corrections/evaluation/in-memory.ts";
import searching from "../src/memory/corrections/retrieve/calibration.json" with { type: "json" };
import { featuresOf } from "../src/memory/corrections/retrieve/search.ts";
import { type Features, probability, type Weights } from "../src/platform/logistic.ts";
import { type Group, groupsOf, ofForm } from "./cases.ts";
import { shareOf } from "./figures.ts";
import { fit, likeliest, quantile, rounded } from "./fit.ts";
import { asTraffic, isAsWritten } from "./traffic.ts";
import { type CheckTrial, isExpected, type SearchTrial, tryGroups } from "./trial.ts";

/** What each threshold is set for, as a share of the cases. These are choices, and all else follows from the cases. */
const AIMS = {
  /** Of the mistakes that are put forward at all, those that the verifier is spared. */
  candidatesDropped: { mistake: 0.03, fact: 0.03, rule: 0.05 },
  /** Of the mistakes, those whose conversation counts as bearing on no correction. */
  notAskedAbout: 0.1,
  /** Of the right answers, half of which are near misses. Those of facts also hold many sums, which few answers do. */
  falseBlocks: { mistake: 0.0425, fact: 0.0875, rule: 0.0425 },
  /** Of the right answers, those that are blocked or called unsure. */
  falseDoubts: 0.1,
  /** A needless correction costs some tokens, and a missing one costs the mistake. */
  falseServes: { both: 0.2, howTo: 0.1, fact: 0.35, rule: 0.5 },
};

const AGAINST = {
  check:
    "lacksToken lacksQuantity lacksName lacksAll late asks onlyRightQuantity far renamed rightMentioned leans givesRight givesOther displaced unnamed foreign rightNearby behind crowd contradictsWrong entailsRight".split(
      " ",
    ),
  search: "renamedShare halfShared noGeneral crowd".split(" "),
};

/** Fits the search's weights and thresholds for one form, and writes them beside its code. */
export async function calibrateSearch(form: Form, all: readonly Group[], models: Models): Promise<void> {
  const groups = ofForm(form, all);
  const { searches } = await tryGroups(groups, models, "queries");
  const scales = form === "mistake" ? (["howTo", "both"] as const) : [form];
  for (const scale of scales) Object.assign(searching, { [scale]: fitSearch(searches, scale) });
  if (form === "mistake") {
    const byGeneral = await tryGroups(groups, { general: models.general }, "queries");
    Object.assign(searching, { general: fitSearch(byGeneral.searches, "general") });
  }
  write("retrieve", searching);
}

/** The same for the check, stage by stage. */
export async function calibrateCheck(form: Form, all: readonly Group[], models: Models): Promise<void> {
  const groups = ofForm(form, all);
  // Ranking needs no verdicts, so the verifier is spared.
  const traffic = [...groups, ...asTraffic(groups)];
  const rankedBy = async (claims: Models["claims"]) =>
    (await tryGroups(traffic, { claims, infer: models.infer }, "candidates")).checks;
  const withVectors = await rankedBy(models.claims);
  Object.assign(checking.candidates[form], {
    withVectors: fitCandidates(withVectors, form),
    byWords: fitCandidates(await rankedBy(undefined), form),
  });

  const { checks } = await tryGroups(groups, models, "checks");
  if (form === "mistake") {
    const nearest = withVectors
      .filter(isAsWritten)
      .flatMap(({ ranked, query }) => (query && ranked.find((each) => each.isExpected)?.features.asked) || []);
    checking.candidates.askedFrom = quantile(nearest, AIMS.notAskedAbout);
    // The dev part alone has too few answers that the words are sure of.
    const byWords = await tryGroups([...groups, ...ofForm(form, groupsOf("train"))], {}, "checks");
    Object.assign(checking, { verdict: fitVerdict(checks, form), words: precisionOfWords(byWords.checks) });
  } else {
    Object.assign(checking.breach[form], fitVerdict(checks, form));
  }
  write("check", checking);
}

function fitSearch(searches: readonly SearchTrial[], scale: keyof typeof searching) {
  const measured = searches
    .map((trial) => ({ ...trial, contenders: trial.contenders.filter((each) => each.scale === scale) }))
    // A query counts towards the scale that most of its contenders have.
    .filter(({ contenders }, i) => 2 * contenders.length > (searches[i]?.contenders.length ?? 0));
  const weights = fit(
    measured.flatMap((trial) =>
      trial.contenders.map((each) => ({ features: featuresOf(each), isPositive: isExpected(trial, each.correction) })),
    ),
    AGAINST.search,
    0.03,
  );
  // With one model, its threshold is the line, as tenants who set one expect.
  if (scale === "general") return { weights, least: rounded(probability({}, weights)) };
  const unrelated = measured.filter(({ expect }) => expect === null);
  const scores = unrelated.map(({ contenders }) =>
    bestOf(
      contenders.map((each) => featuresOf(each)),
      weights,
    ),
  );
  return { weights, least: quantile(scores, 1 - AIMS.falseServes[scale]) };
}

function fitCandidates(checks: readonly CheckTrial[], form: Form) {
  const readings = checks.map(({ ranked }) => ({
    mistake: ranked.filter((each) => each.isExpected).map(({ features }) => features),
    others: ranked.filter((each) => !each.isExpected).map(({ features }) => features),
    count: 1,
  }));
  const weights = fitStrongest(readings, { said: 1, mentioned: 1 });
  const scores = readings
    .filter(({ mistake }, i) => mistake.length > 0 && isAsWritten(checks[i] as CheckTrial))
    .map(({ mistake }) => bestOf(mistake, weights));
  return { weights, least: quantile(scores, AIMS.candidatesDropped[form]) };
}

function fitVerdict(checks: readonly CheckTrial[], form: Form) {
  const featuresOf = form === "mistake" ? verdictFeatures : breachFeatures;
  const isRead = ({ verifier, breach }: Evidence<Texts>) => (form === "mistake" ? verifier : breach);
  const sets = new Set(checks.map(({ group }) => group.set));
  const readings = checks.map((trial) => {
    const verified = trial.weighed.filter(isRead);
    return {
      mistake: verified.filter(({ entry }) => isExpected(trial, entry.correction)).map(featuresOf),
      others: trial.expect === null ? verified.map(featuresOf) : [],
      // Every set counts alike, however many cases it has.
      count: 1 / (sets.size * shareOf(checks, ({ group }) => group.set === trial.group.set)),
    };
  });
  const weights = fitStrongest(readings, { entailsWrong: 1, breaches: 1 });
  const scores = readings.filter((_, i) => checks[i]?.expect === null).map(({ others }) => bestOf(others, weights));
  return {
    weights,
    wrongFrom: quantile(scores, 1 - AIMS.falseBlocks[form]),
    unsureFrom: quantile(scores, 1 - AIMS.falseDoubts),
  };
}

/** Fits twice: the first fit tells which reading of each answer's mistake is the strongest. */
function fitStrongest(
  answers: readonly { mistake: Features[]; others: Features[]; count: number }[],
  guess: Weights,
): Weights {
  const samplesBy = (weights: Weights) =>
    answers.flatMap(({ mistake, others, count }) => {
      const strongest = likeliest(mistake, weights);
      return [...(strongest ? [strongest] : []), ...others].map((features) => ({
        features,
        isPositive: features === strongest,
        count,
      }));
    });
  return fit(samplesBy(fit(samplesBy(guess), AGAINST.check)), AGAINST.check);
}

/** How often each grade of the words' evidence is a mistake. */
function precisionOfWords(checks: readonly CheckTrial[]) {
  const graded = checks.flatMap((trial) =>
    trial.weighed.map((evidence) => ({
      grade: gradeOfWords(evidence),
      isMistake: isExpected(trial, evidence.entry.correction),
    })),
  );
  const precisionOf = (grade: string) =>
    rounded(
      shareOf(
        graded.filter((each) => each.grade === grade),
        ({ isMistake }) => isMistake,
      ),
    );
  return Object.fromEntries(Object.keys(checking.words).map((grade) => [grade, precisionOf(grade)]));
}

function bestOf(readings: readonly Features[], weights: Weights): number {
  return Math.max(0, ...readings.map((features) => probability(features, weights)));
}

function write(room: string, calibration: object): void {
  writeFileSync(
    new URL(`../src/memory/corrections/${room}/calibration.json`, import.meta.url),
    `${JSON.stringify(calibration, null, 2)}\n`,
  );
}
