import type { Evaluation } from "./request.ts";

/** From 0.05 to 0.95, in hundredths. */
export const THRESHOLDS = Array.from({ length: 91 }, (_, i) => (i + 5) / 100);

/**
 * The threshold at which the share found most exceeds the share falsely served. The current one is kept if it is as
 * good as any; otherwise, the middle one of the best, which is the furthest from a cliff.
 */
export function suggestThreshold(curve: Evaluation["thresholds"], current: Evaluation["thresholds"][number]) {
  if (current.found.of === 0 || current.falseServes.of === 0) return null;
  // The difference of the two shares, in whole numbers so that ties are exact.
  const merit = ({ found, falseServes }: typeof current) => found.count * falseServes.of - falseServes.count * found.of;
  const most = Math.max(...curve.map(merit));
  if (merit(current) >= most) return current.threshold;
  const best = curve.filter((point) => merit(point) === most);
  return best[Math.floor(best.length / 2)]?.threshold ?? null;
}
