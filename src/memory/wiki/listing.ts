import { type Column, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { DEFAULT_PAGE_SIZE, type Page, pageRequest } from "../../core/paging.ts";
import { optional } from "../../platform/text.ts";
import { pathFault, pathKey } from "./path.ts";

const cursor = z
  .base64url()
  .max(4000)
  .transform((encoded) => Buffer.from(encoded, "base64url").toString())
  .refine((path) => !pathFault(path), "is not a nextCursor that this list returned");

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

export async function readListing<Row extends { path: string }>(
  { limit = DEFAULT_PAGE_SIZE, cursor }: ListingRequest,
  key: Column,
  select: (window: { after: SQL | undefined; orderBy: SQL; limit: number }) => Promise<Row[]>,
): Promise<Page<Row>> {
  const after = cursor ? sql`${key} ~>~ ${pathKey(cursor)}` : undefined;
  const rows = await select({ after, orderBy: inPathOrder(key), limit: limit + 1 });
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, nextCursor: last ? Buffer.from(last.path).toString("base64url") : null };
}
