import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { embeddings, vectorSpaces } from "../../../drizzle/schema/embeddings.ts";
import { currentTenant } from "../../../drizzle/schema/tenancy.ts";
import { anyOf, deleteCounting, insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { sha256 } from "../../platform/digest.ts";
import type { Item } from "./embeddable.ts";
import { toStored, type Vector } from "./vector.ts";

/** One kind's vectors in one space. */
export interface VectorSet {
  spaceId: string;
  kind: string;
}

export type LiveItem = Item & { text: string };

/** A set this large gets an HNSW index. A smaller one is scanned, which is exact and takes some 30 ms at most. */
export const LARGE_SET = 20_000;

const hashOf = (text: string) => sha256(text).slice(0, 32);

export function inSet({ spaceId, kind }: VectorSet): SQL | undefined {
  return and(eq(embeddings.spaceId, spaceId), eq(embeddings.kind, kind));
}

/** Sorts out the items whose vector is missing or outdated, and those that have one and should not. */
export async function compare(db: Sql, set: VectorSet, items: readonly Item[]) {
  const { itemId, textHash, scope, subject } = embeddings;
  const ids = items.map((item) => item.itemId);
  const rows = await db
    .select({ itemId, textHash, scope, subject })
    .from(embeddings)
    .where(and(inSet(set), anyOf(itemId, ids)));
  const stored = new Map(rows.map((row) => [row.itemId, row]));
  const isCurrent = (item: LiveItem) => {
    const row = stored.get(item.itemId);
    return row?.textHash === hashOf(item.text) && row.scope === item.scope && row.subject === item.subject;
  };
  const wanted = items.filter((item): item is LiveItem => item.text !== null).filter((item) => !isCurrent(item));
  const gone = items.filter((item) => item.text === null && stored.has(item.itemId)).map((item) => item.itemId);
  return { wanted, gone, growth: wanted.filter((item) => !stored.has(item.itemId)).length - gone.length };
}

export function saveVectors(
  tx: Sql,
  set: VectorSet,
  revision: number,
  items: readonly (LiveItem & { vector: Vector })[],
): Promise<void> {
  const rows = items.map(({ itemId, scope, subject, text, vector }) => ({
    ...set,
    itemId,
    scope,
    subject,
    revision,
    textHash: hashOf(text),
    vector: toStored(vector),
  }));
  const replace = sql`on conflict (tenant_id, space_id, kind, item_id) do update set
    (scope, subject, revision, text_hash, vector, indexed_size) =
    (excluded.scope, excluded.subject, excluded.revision, excluded.text_hash, excluded.vector, null)`;
  return insertMany(tx, embeddings, rows, replace);
}

export async function deleteVectors(tx: Sql, set: VectorSet, itemIds: readonly string[]): Promise<void> {
  if (itemIds.length > 0) await tx.delete(embeddings).where(and(inSet(set), anyOf(embeddings.itemId, itemIds)));
}

const REMOVALS_LOCK = sql`hashtextextended('errata vectors ' || ${currentTenant}, 0)`;

/** Waits for the removals that are under way, and holds back others until the transaction ends. */
export async function holdRemovals(tx: Sql): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(${REMOVALS_LOCK})`);
}

/**
 * Deletes vectors, of every model, in the transaction that deletes their items, and says how many. A job that is
 * embedding those items meanwhile finds them gone before it writes.
 */
export async function removeVectors(tx: Sql, kind: string, which: SQL): Promise<number> {
  await tx.execute(sql`select pg_advisory_xact_lock_shared(${REMOVALS_LOCK})`);
  let removed = 0;
  for (const { spaceId, progress } of await tx.select().from(vectorSpaces)) {
    const count = await deleteCounting(tx, embeddings, and(inSet({ spaceId, kind }), which));
    removed += count;
    if (count === 0 || progress[kind]?.size === undefined) continue;
    const path = sql`array[${kind}::text, 'size']`;
    await tx
      .update(vectorSpaces)
      .set({ progress: sql`jsonb_set_lax(progress, ${path}, to_jsonb((progress #>> ${path})::int - ${count}))` })
      .where(eq(vectorSpaces.spaceId, spaceId));
  }
  return removed;
}

/** Puts some of a set's vectors into the HNSW index of their size, and says how many. */
export async function indexVectors(
  db: Sql,
  set: VectorSet,
  indexedSize: number,
  limit: number,
  scopes?: readonly string[],
): Promise<number> {
  const { itemId } = embeddings;
  const waiting = db
    .select({ itemId })
    .from(embeddings)
    .where(and(inSet(set), isNull(embeddings.indexedSize), scopes && anyOf(embeddings.scope, scopes)))
    .limit(limit)
    .for("update", { skipLocked: true });
  const indexed = await db
    .update(embeddings)
    .set({ indexedSize })
    .where(and(inSet(set), sql`${itemId} = any(array(${waiting}))`))
    .returning({ itemId });
  return indexed.length;
}

/** Deletes some of a space's vectors, and says how many. */
export async function deleteSomeOfSpace(db: Sql, spaceId: string, limit: number): Promise<number> {
  const { kind, itemId } = embeddings;
  const inSpace = eq(embeddings.spaceId, spaceId);
  const some = db.select({ kind, itemId }).from(embeddings).where(inSpace).limit(limit);
  return deleteCounting(db, embeddings, and(inSpace, inArray(sql`(${kind}, ${itemId})`, some)));
}
