import { type Column, eq, isNull, or, type SQL } from "drizzle-orm";
import { requiredText } from "../platform/text.ts";

export const subject = requiredText(200).describe("The end user's id, by which their data can be erased.");

/** How many rows an erasure deleted or blanked, by table. */
export type Erased = Record<string, number>;

/** The memory that may be shown for an end user: their own, and that of nobody. With no end user, only the latter. */
export function visibleTo(column: Column, reader: string | null | undefined): SQL | undefined {
  return or(isNull(column), reader ? eq(column, reader) : undefined);
}

export function addUp(counts: readonly Erased[]): Erased {
  const total: Erased = {};
  for (const [table, rows] of counts.flatMap((each) => Object.entries(each))) total[table] = (total[table] ?? 0) + rows;
  return total;
}
