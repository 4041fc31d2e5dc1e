import type { Unit } from "./language.ts";

/** Units that convert exactly, each with the unit that it is counted in. A month is no fixed number of days. */
const CONVERSIONS: Partial<Record<Unit, [base: Unit, size: number]>> = {
  millisecond: ["day", 1 / 86_400_000],
  second: ["day", 1 / 86_400],
  minute: ["day", 1 / 1440],
  hour: ["day", 1 / 24],
  week: ["day", 7],
  year: ["month", 12],
  cent: ["dollar", 0.01],
  milligram: ["gram", 0.001],
  kilogram: ["gram", 1000],
  millilitre: ["litre", 0.001],
  millimetre: ["metre", 0.001],
  centimetre: ["metre", 0.01],
  kilometre: ["metre", 1000],
  foot: ["inch", 12],
  kilobyte: ["megabyte", 0.001],
  gigabyte: ["megabyte", 1000],
  terabyte: ["megabyte", 1e6],
};

/** These may stand before their number. */
export const CURRENCIES: ReadonlySet<Unit> = new Set<Unit>([
  "dollar",
  "euro",
  "pound",
  "yen",
  "yuan",
  "yenOrYuan",
  "won",
  "rouble",
  "rupiah",
  "rupee",
  "real",
  "franc",
]);

/** With no number, these give a rate: "per month". */
export const PERIODS: ReadonlySet<Unit> = new Set<Unit>(["hour", "day", "week", "month", "year"]);

export function baseOf(unit: Unit): readonly [base: Unit, size: number] {
  return CONVERSIONS[unit] ?? [unit, 1];
}

/** A sign or word that stands for either of two units, which are not each other. */
const AMBIGUOUS: Partial<Record<string, readonly string[]>> = {
  yenOrYuan: ["yen", "yuan"],
  poundOfEitherKind: ["pound", "poundWeight"],
} satisfies Partial<Record<Unit, Unit[]>>;

export function mayBeSameUnit(a: string, b: string): boolean {
  return a === b || (AMBIGUOUS[a]?.includes(b) ?? false) || (AMBIGUOUS[b]?.includes(a) ?? false);
}
