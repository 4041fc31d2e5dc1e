import { setImmediate as yieldToRequests } from "node:timers/promises";
import { and, eq, inArray, ne, type SQL, sql } from "drizzle-orm";
import { embeddings } from "../../../drizzle/schema/embeddings.ts";
import { searchEntries, searchShelves } from "../../../drizzle/schema/search.ts";
import { anyOf, batches, insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { removeVectors } from "../embeddings/store.ts";
import { enqueue } from "../jobs/outbox.ts";
import { type Collection, keyOf } from "./collection.ts";
import { embeddableEntries } from "./embeddable.ts";
import { addPostings, removePostings, TermTally } from "./postings.ts";
import { extendShelves, removeShelves } from "./shelves.ts";
import { countTerms, termsOf } from "./terms.ts";

export interface Entry {
  entryId: string;
  text: string;
  subject?: string | null;
  /** Default: now. */
  writtenAt?: string;
}

type Stored = Awaited<ReturnType<typeof readEntries>>[number];

/** Finding their terms holds up other requests for some milliseconds. */
const ENTRIES_AT_ONCE = 200;

const shelvesOf = ({ kind, collectionId }: Collection) =>
  and(eq(searchShelves.collectionId, collectionId), eq(searchShelves.kind, kind));

/**
 * Adds entries, or replaces those with the same ids. Their words are found from the commit on, and their meaning once
 * a job has embedded them. Call it in the transaction that writes the items, which keeps two writers off one id.
 */
export async function indexEntries(tx: Sql, collection: Collection, entries: readonly Entry[]): Promise<void> {
  // By subject, so that two writers take shelves in one order.
  const sorted = [...new Map(entries.map((entry) => [entry.entryId, entry])).values()].sort(bySubject);
  const tally = new TermTally();
  let written: string | undefined;
  for (const batch of batches(sorted, ENTRIES_AT_ONCE)) {
    const stored = new Map((await readEntries(tx, collection, batch.map(idOf))).map((row) => [row.entryId, row]));
    const changed = batch.filter(({ entryId, text, subject = null }) => {
      const row = stored.get(entryId);
      return row?.text !== text || row.subject !== subject;
    });
    await remove(
      tx,
      changed.flatMap(({ entryId }) => stored.get(entryId) ?? []),
    );
    if (changed.length > 0) written = await append(tx, collection, changed, tally);
    if (batch.length === ENTRIES_AT_ONCE) await yieldToRequests();
  }
  await tally.save(tx);
  // For a shelf that we hold anyway. Asking for the tenant's own job would make all its writers wait for each other.
  if (written) await enqueue(tx, "embed", [written]);
}

export async function removeEntries(tx: Sql, collection: Collection, entryIds: readonly string[]): Promise<void> {
  for (const batch of batches(entryIds, ENTRIES_AT_ONCE)) await remove(tx, await readEntries(tx, collection, batch));
}

export async function removeCollection(tx: Sql, collection: Collection): Promise<void> {
  await removeShelves(tx, shelvesOf(collection));
}

const idOf = (entry: Entry) => entry.entryId;

function bySubject(a: Entry, b: Entry): number {
  const [first, second] = [a.subject ?? "", b.subject ?? ""];
  return Number(first > second) - Number(first < second);
}

async function readEntries(tx: Sql, collection: Collection, entryIds: readonly string[]) {
  const { shelfId, position, entryId, text } = searchEntries;
  // Subqueries where a join would do, so that no plan reads a whole shelf to find a few ids.
  const shelf = <T>(what: SQL | undefined) =>
    sql<T>`(select ${what} from search_shelves where search_shelves.shelf_id = search_entries.shelf_id)`;
  return tx
    .select({ shelfId, position, entryId, text, subject: shelf<string | null>(sql`subject`) })
    .from(searchEntries)
    .where(and(anyOf(entryId, entryIds), ne(entryId, ""), shelf(shelvesOf(collection))));
}

/** Returns one of the shelves that it wrote to. */
async function append(
  tx: Sql,
  collection: Collection,
  entries: readonly Entry[],
  tally: TermTally,
): Promise<string | undefined> {
  const now = new Date().toISOString();
  const counted = entries.map(({ entryId, text, subject = null, writtenAt = now }) => {
    const terms = termsOf(text);
    return { entryId, text, subject, writtenAt, length: terms.length, counts: Object.fromEntries(countTerms(terms)) };
  });
  const shelves = await extendShelves(tx, collection, counted);
  const rows = shelves.flatMap(({ shelfId, subject, lastPosition }) =>
    counted
      .filter((entry) => entry.subject === subject)
      .map((entry, i, added) => ({ ...entry, shelfId, position: lastPosition - added.length + 1 + i })),
  );
  await insertMany(tx, searchEntries, rows);
  await addPostings(tx, rows, tally);
  return shelves[0]?.shelfId;
}

async function remove(tx: Sql, entries: readonly Stored[]): Promise<void> {
  if (entries.length === 0) return;
  for (const shelfId of [...new Set(entries.map((entry) => entry.shelfId))].sort()) {
    const shelf = eq(searchShelves.shelfId, shelfId);
    await tx.select().from(searchShelves).where(shelf).for("update");
    const positions = entries.filter((entry) => entry.shelfId === shelfId).map((entry) => entry.position);
    const gone = await tx
      .delete(searchEntries)
      .where(and(eq(searchEntries.shelfId, shelfId), inArray(searchEntries.position, positions)))
      .returning();
    await removePostings(tx, gone);
    const length = gone.reduce((sum, entry) => sum + entry.length, 0);
    const [left] = await tx
      .update(searchShelves)
      .set({ entries: sql`entries - ${gone.length}`, length: sql`length - ${length}` })
      .where(shelf)
      .returning();
    if (left?.entries === 0) await tx.delete(searchShelves).where(shelf);
  }
  await removeVectors(tx, embeddableEntries.kind, anyOf(embeddings.itemId, entries.map(keyOf)));
}
