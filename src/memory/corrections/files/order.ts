import type { Entry } from "./entry.ts";

const ascending = (a: string, b: string) => Number(a > b) - Number(a < b);

/** A folder's files have no order but that of their dates. Rows with none come last, as they were read. */
export function bySubmission(entries: readonly Entry[]): Entry[] {
  const dateOf = ({ stated }: Entry) => stated.submittedAt ?? "undated";
  return entries.toSorted((a, b) => ascending(dateOf(a), dateOf(b)));
}

/** Rows that have a first day trade places, so that last year's price never replaces this year's. */
export function byFirstDay(entries: readonly Entry[]): Entry[] {
  const dayOf = ({ correction }: Entry) => correction.effectiveAt ?? "";
  const dated = entries.filter(dayOf).sort((a, b) => ascending(dayOf(a), dayOf(b)));
  let next = 0;
  return entries.map((entry) => (dayOf(entry) ? (dated[next++] as Entry) : entry));
}

/** For rows that are all to hold together. A price that came after an offer would otherwise take its place. */
export function offersLast(entries: readonly Entry[]): Entry[] {
  const isOffer = ({ correction }: Entry) => Number(correction.expiresAt !== null);
  return entries.toSorted((a, b) => isOffer(a) - isOffer(b));
}
