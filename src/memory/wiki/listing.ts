import { setImmediate as yieldToRequests } from "node:timers/promises";
import { and, type Column, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { DEFAULT_PAGE_SIZE, NOT_A_CURSOR, type Page, pageRequest } from "../../core/paging.ts";
import { optional } from "../../platform/text.ts";
import { pathFault, pathKey } from "./path.ts";

const ROWS_AT_ONCE = 500;

const cursor = z
  .base64url()
  .max(4000)
  .transform((encoded) => Buffer.from(encoded, "base64url").toString())
  .refine((path) => !pathFault(path), NOT_A_CURSOR);

/** Files are listed in the order of their paths, so their cursor is a path and not a time. */
export const listingRequest = pageRequest.extend({
  cursor: optional(cursor).describe("The previous page's nextCursor."),
});

export type ListingRequest = z.output<typeof listingRequest>;

/** The operators with tildes compare bytes, as the indexes on path keys do. */
export const inPathOrder = (key: Column) => sql`${key} using ~<~`;

/** The keys that start with a folder's and a slash. The character after the slash is 0. */
export const below = (key: Column, folderKey: SQL | string) =>
  sql`${key} ~>=~ (${folderKey} || '/') and ${key} ~<~ (${folderKey} || '0')`;

/** Runs a query with these three parts. */
export type Select<Row> = (window: { where: SQL | undefined; orderBy: SQL; limit: number }) => Promise<Row[]>;

export async function readListing<Row extends { path: string }>(
  { limit = DEFAULT_PAGE_SIZE, cursor }: ListingRequest,
  key: Column,
  wanted: SQL | undefined,
  select: Select<Row>,
): Promise<Page<Row>> {
  const where = and(wanted, cursor ? sql`${key} ~>~ ${pathKey(cursor)}` : undefined);
  const rows = await select({ where, orderBy: inPathOrder(key), limit: limit + 1 });
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, nextCursor: last ? Buffer.from(last.path).toString("base64url") : null };
}

/** All the rows, in several queries, so that a large vault holds up no other request. */
export async function readWholeListing<Row extends { path: string }>(
  key: Column,
  wanted: SQL | undefined,
  select: Select<Row>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (;;) {
    const window = { limit: ROWS_AT_ONCE, cursor: rows.at(-1)?.path };
    const { items, nextCursor } = await readListing(window, key, wanted, select);
    rows.push(...items);
    if (!nextCursor) return rows;
    await yieldToRequests();
  }
}
