import { type Features, probability, type Weights } from "../src/platform/logistic.ts";

export interface Sample {
  features: Features;
  isPositive: boolean;
  /** How much it counts. Default: 1. */
  count?: number;
}

const ROUNDS = 300;
/** How strongly a weight is drawn to 0, against the log-likelihood of all samples. */
const RIDGE = 0.3;

/**
 * Fits a logistic regression, one weight at a time. Those named in `against` may only be negative and the others only
 * positive, so that a quirk of the cases cannot turn evidence on its head.
 */
export function fit(samples: readonly Sample[], against: readonly string[], ridge = RIDGE): Weights {
  const names = ["bias", ...new Set(samples.flatMap(({ features }) => Object.keys(features)))];
  const columns = names.map((name) =>
    Float64Array.from(samples, ({ features }) => (name === "bias" ? 1 : (features[name] ?? 0))),
  );
  const weights = names.map(() => 0);
  const odds = new Float64Array(samples.length);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, column] of columns.entries()) {
      const [name = "", weight = 0] = [names[at], weights[at]];
      let [slope, curve] = name === "bias" ? [0, 1] : [ridge * weight, ridge];
      column.forEach((value, i) => {
        if (value === 0) return;
        const chance = 1 / (1 + Math.exp(-(odds[i] ?? 0)));
        const { isPositive, count = 1 } = samples[i] as Sample;
        slope += count * (chance - Number(isPositive)) * value;
        curve += count * chance * (1 - chance) * value * value;
      });
      const free = weight - Math.max(-1, Math.min(1, slope / curve));
      const next = name === "bias" ? free : against.includes(name) ? Math.min(0, free) : Math.max(0, free);
      column.forEach((value, i) => {
        odds[i] = (odds[i] ?? 0) + (next - weight) * value;
      });
      weights[at] = next;
    }
  }
  return Object.fromEntries(
    names.map((name, at) => [name, rounded(weights[at] ?? 0)]).filter(([, weight]) => weight !== 0),
  );
}

/** Of several readings of one answer, only the strongest need be the mistake. */
export function likeliest(readings: readonly Features[], weights: Weights): Features | undefined {
  return readings.toSorted((a, b) => probability(b, weights) - probability(a, weights))[0];
}

/** The value below which this share of some values lie. */
export function quantile(values: readonly number[], share: number): number {
  return rounded(values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? Number.NaN);
}

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}
