import { choose } from "../src/memory/corrections/retrieve/search.ts";
import { type CheckTrial, isExpected, type SearchTrial, type Trials } from "./trial.ts";

const FOUND_WITHIN = 3;

export function isRightVerdict(trial: CheckTrial): boolean {
  const { blocks } = trial.verdict;
  return trial.expect === null ? blocks.length === 0 : blocks.some(({ correction }) => isExpected(trial, correction));
}

export function isRightSearch(trial: SearchTrial): boolean {
  const served = choose(trial.contenders, FOUND_WITHIN);
  return trial.expect === null ? served.length === 0 : served.some((correction) => isExpected(trial, correction));
}

export function shareOf<T>(items: readonly T[], holds: (item: T) => boolean): number {
  return items.filter(holds).length / items.length;
}

/** A row for each set, and one for all. Each figure is in per cent, with the number of cases behind it. */
export function tableOf(trials: Trials): Record<string, Record<string, string>> {
  const sets = [...new Set([...trials.checks, ...trials.searches].map(({ group }) => group.set))];
  const rowOf = (set?: string) => {
    const within = <T extends Pick<CheckTrial, "group">>(all: T[]) =>
      all.filter(({ group }) => (set ?? group.set) === group.set);
    const [checks, searches] = [within(trials.checks), within(trials.searches)];
    const [wrong, right] = [
      checks.filter(({ expect }) => expect !== null),
      checks.filter(({ expect }) => expect === null),
    ];
    const figure = <T>(items: T[], holds: (item: T) => boolean) =>
      items.length > 0 ? `${(100 * shareOf(items, holds)).toFixed(1)} of ${items.length}` : "";
    return {
      caught: figure(wrong, isRightVerdict),
      falseBlocks: figure(right, (each) => !isRightVerdict(each)),
      found: figure(
        searches.filter(({ expect }) => expect !== null),
        isRightSearch,
      ),
      falseServes: figure(
        searches.filter(({ expect }) => expect === null),
        (each) => !isRightSearch(each),
      ),
      claims: figure(within(trials.claims), ({ isRight }) => isRight),
      candidates: figure(
        wrong,
        (each) => isRightVerdict(each) || each.weighed.some(({ entry }) => isExpected(each, entry.correction)),
      ),
      verified: figure(checks, ({ weighed }) => weighed.some(({ verifier, breach }) => verifier ?? breach)),
    };
  };
  return Object.fromEntries([...sets.map((set) => [set, rowOf(set)]), ["all", rowOf()]]);
}

export function* missesIn({ checks, searches }: Trials): Generator<string> {
  for (const trial of checks.filter((each) => !isRightVerdict(each))) {
    const { group, history, query, answer, expect, verdict } = trial;
    const hit = [...verdict.blocks, ...verdict.warnings, ...verdict.passed].find(
      ({ correction }) => expect === null || isExpected(trial, correction),
    );
    const correction = group.corrections[expect ?? Number(hit?.correction.correctionId)];
    const said = [...(history ?? []).map(({ content }) => content), query, answer].filter(Boolean);
    yield `${expect === null ? "false block" : "not caught"} (${hit?.confidence.toFixed(2) ?? "no candidate"}) ${JSON.stringify([correction?.question, correction?.wrong, correction?.correct].filter(Boolean))} ${JSON.stringify(said)}`;
  }
  for (const { group, history, query, expect, contenders } of searches.filter((each) => !isRightSearch(each))) {
    const correction = group.corrections[expect ?? Number(choose(contenders, 1)[0]?.correctionId)];
    const said = [...(history ?? []).map(({ content }) => content), query];
    yield `${expect === null ? "false serve" : "not found"} ${JSON.stringify(correction?.question ?? correction?.wrong)} ${JSON.stringify(said)}`;
  }
}
