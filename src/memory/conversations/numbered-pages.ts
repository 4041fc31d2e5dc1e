import { z } from "zod";
import { type Page, pageRequest } from "../../core/paging.ts";
import { optional } from "../../platform/text.ts";

/** A page of a list whose rows are numbered. The cursor is the number of the row that comes next. */
export const numberedPageRequest = pageRequest.extend({
  cursor: optional(
    z
      .string()
      .regex(/^\d{1,9}$/, "is not a nextCursor that this list returned")
      .transform(Number),
  ).describe("The previous page's nextCursor."),
});

export type NumberedPageRequest = z.output<typeof numberedPageRequest>;

/** `rows` holds one more than `limit` if there is a next page. */
export function toPage<Row>(rows: readonly Row[], limit: number, numberOf: (row: Row) => number): Page<Row> {
  const next = rows[limit];
  return { items: rows.slice(0, limit), nextCursor: next ? String(numberOf(next)) : null };
}
