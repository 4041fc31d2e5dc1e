export type Features = Record<string, number>;

/** A fitted logistic regression: a weight for each feature, and a `bias`. */
export type Weights = Partial<Record<string, number>>;

export function probability(features: Features, weights: Weights): number {
  let odds = weights.bias ?? 0;
  for (const name in features) odds += (features[name] ?? 0) * (weights[name] ?? 0);
  return 1 / (1 + Math.exp(-odds));
}
