import { type Column, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { instant, optional, requiredText } from "../platform/text.ts";

export const DEFAULT_PAGE_SIZE = 100;
const EXPORTED_AT_ONCE = 500;

export const NOT_A_CURSOR = "is not a nextCursor that this list returned";

/** Where a page ended: a time, and an id to order rows that share it. Rows added meanwhile shift nothing. */
type Position = [time: string, id: string];

const cursor = z
  .string()
  .max(1000)
  .transform((encoded, issues): Position => {
    const [time, ...id] = Buffer.from(encoded, "base64url").toString().split(" ");
    const position = z.tuple([instant, requiredText(300)]).safeParse([time, id.join(" ")]);
    if (position.success) return position.data;
    issues.addIssue({ code: "custom", message: NOT_A_CURSOR });
    return z.NEVER;
  });

export const pageRequest = z.object({
  limit: optional(z.coerce.number<number>().int().min(1).max(1000)).describe("At most 1,000. Default: 100."),
  cursor: optional(cursor).describe("The previous page's nextCursor."),
});

export type PageRequest = z.output<typeof pageRequest>;

/** For a list whose rows are numbered. The cursor is the number of the row that comes next. */
export const numberedPageRequest = pageRequest.extend({
  cursor: optional(
    z
      .string()
      .regex(/^\d{1,9}$/, NOT_A_CURSOR)
      .transform(Number),
  ).describe("The previous page's nextCursor."),
});

export type NumberedPageRequest = z.output<typeof numberedPageRequest>;

export const nextCursor = z.string().nullable().describe("Null on the last page.");

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

interface Ordering<Row> {
  time: Column;
  id: Column | SQL;
  positionOf(row: Row): Position;
  newestFirst?: boolean;
}

interface Window {
  after: SQL | undefined;
  orderBy: SQL;
  limit: number;
}

/** Reads one page. `select` puts the window's three parts into its query. */
export async function readPage<Row>(
  { limit = DEFAULT_PAGE_SIZE, cursor }: PageRequest,
  { time, id, positionOf, newestFirst }: Ordering<Row>,
  select: (window: Window) => Promise<Row[]>,
): Promise<Page<Row>> {
  const [beyond, direction] = newestFirst ? [sql`<`, sql`desc`] : [sql`>`, sql`asc`];
  const rows = await select({
    after: cursor && sql`(${time}, ${id}::text) ${beyond} (${cursor[0]}::timestamptz, ${cursor[1]})`,
    orderBy: sql`${time} ${direction}, ${id}::text ${direction}`,
    limit: limit + 1,
  });
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, nextCursor: last ? Buffer.from(positionOf(last).join(" ")).toString("base64url") : null };
}

/** All of a list, for an export. Each page is read when it is asked for. */
export async function* everyPage<Item>(read: (request: PageRequest) => Promise<Page<Item>>): AsyncGenerator<Item[]> {
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await read(pageRequest.parse({ limit: EXPORTED_AT_ONCE, cursor }));
    yield page.items;
    cursor = page.nextCursor;
  } while (cursor);
}

/** A page of numbered rows, of which `rows` holds one more than `limit` if there is a next page. */
export function numberedPage<Row>(rows: readonly Row[], limit: number, numberOf: (row: Row) => number): Page<Row> {
  const next = rows[limit];
  return { items: rows.slice(0, limit), nextCursor: next ? String(numberOf(next)) : null };
}
