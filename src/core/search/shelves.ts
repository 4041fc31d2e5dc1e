import { type Column, type SQL, sql } from "drizzle-orm";
import { embeddings } from "../../../drizzle/schema/embeddings.ts";
import { searchEntries, searchPostings, searchShelves, searchTerms } from "../../../drizzle/schema/search.ts";
import { anyOf, deleteCounting } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { removeVectors } from "../embeddings/store.ts";
import type { Erased } from "../subjects.ts";
import type { Collection, Shelf } from "./collection.ts";
import { embeddableEntries } from "./embeddable.ts";

export const onShelves = (column: Column, shelfIds: readonly string[]) =>
  sql`${column} = any(${sql.param(shelfIds)}::uuid[])`;

/** Makes room at the end of each subject's shelf for entries of these lengths, and holds it until `tx` ends. */
export function extendShelves(
  tx: Sql,
  { kind, collectionId }: Collection,
  entries: readonly { subject: string | null; length: number }[],
): Promise<Shelf[]> {
  const growth = new Map<string | null, typeof searchShelves.$inferInsert>();
  for (const { subject, length } of entries) {
    const shelf = growth.get(subject) ?? { kind, collectionId, subject, entries: 0, length: 0, lastPosition: 0 };
    shelf.entries++;
    shelf.lastPosition++;
    shelf.length += length;
    growth.set(subject, shelf);
  }
  return tx
    .insert(searchShelves)
    .values([...growth.values()])
    .onConflictDoUpdate({
      target: [searchShelves.tenantId, searchShelves.collectionId, searchShelves.kind, searchShelves.subject],
      set: {
        entries: sql`${searchShelves.entries} + excluded.entries`,
        length: sql`${searchShelves.length} + excluded.length`,
        lastPosition: sql`${searchShelves.lastPosition} + excluded.last_position`,
      },
    })
    .returning();
}

/** Deletes shelves with all that is on them. */
export async function removeShelves(tx: Sql, which: SQL | undefined): Promise<Erased> {
  // First, since it waits for whoever is writing to them.
  const shelves = await tx.delete(searchShelves).where(which).returning({ shelfId: searchShelves.shelfId });
  const shelfIds = shelves.map((shelf) => shelf.shelfId);
  const clear = (table: typeof searchEntries | typeof searchTerms | typeof searchPostings) =>
    deleteCounting(tx, table, onShelves(table.shelfId, shelfIds));
  return {
    search_shelves: shelves.length,
    search_entries: await clear(searchEntries),
    search_terms: await clear(searchTerms),
    search_postings: await clear(searchPostings),
    embeddings: await removeVectors(tx, embeddableEntries.kind, anyOf(embeddings.scope, shelfIds)),
  };
}
