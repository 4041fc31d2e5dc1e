import type { Stage } from "./stage.ts";

/** What a file in bench/scenarios exports as its default. It throws if the work that it timed was not done. */
export type Scenario = (stage: Stage) => Promise<Figure[]>;

export interface Figure {
  name: string;
  /** One for each round. The figure is their median. */
  values: number[];
  unit: string;
  atLeast?: number;
  atMost?: number;
}

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length * percent) / 100)] ?? Number.NaN;
}

export function meetsTarget({ values, atLeast = -Infinity, atMost = Infinity }: Figure): boolean {
  return median(values) >= atLeast && median(values) <= atMost;
}

export function describeFigure(figure: Figure): string {
  const { name, values, unit, atLeast, atMost } = figure;
  const show = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  const range = values.length > 1 ? `(${show(Math.min(...values))} to ${show(Math.max(...values))})` : "";
  const target = atLeast === undefined ? atMost !== undefined && `at most ${atMost}` : `at least ${atLeast}`;
  const verdict = target ? `${target}: ${meetsTarget(figure) ? "met" : "MISSED"}` : "";
  return `  ${name.padEnd(52)}${show(median(values)).padStart(7)} ${unit.padEnd(6)}${range.padEnd(20)}${verdict}`.trimEnd();
}
