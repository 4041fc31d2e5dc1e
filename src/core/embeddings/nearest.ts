import { and, count, isNull, type SQL, sql } from "drizzle-orm";
import { embeddings } from "../../../drizzle/schema/embeddings.ts";
import { anyOf } from "../../platform/database/bulk.ts";
import type { Sql, TenantHandle } from "../../platform/database/database.ts";
import { visibleTo } from "../subjects.ts";
import type { Space } from "./space.ts";
import { inSet, LARGE_SET } from "./store.ts";
import { indexedSizeFor, toStored, type Vector } from "./vector.ts";

export interface Neighbour {
  itemId: string;
  similarity: number;
}

export interface Search {
  kind: string;
  vector: Vector;
  limit: number;
  /** Left out: every scope. */
  scopes?: readonly string[];
  /** Only the items of this subject and those of none. Left out: everyone's. */
  subject?: string | null;
}

/** A filter that leaves fewer than this is scanned. In the shared index, so few would be lost among the others. */
export const NARROW_FILTER = 5000;
/** For a recall over 95%. */
const FULL_BREADTH = 500;
/** Enough where keywords find candidates too. */
const QUICK_BREADTH = 100;

/** The index goes on past other tenants' vectors until it has enough of ours. */
const walkTheIndex = (breadth: number) => sql`select
  set_config('hnsw.iterative_scan', 'relaxed_order', true),
  set_config('hnsw.ef_search', ${String(breadth)}, true),
  set_config('hnsw.max_scan_tuples', ${String(200 * breadth)}, true),
  set_config('hnsw.scan_mem_multiplier', '8', true),
  set_config('enable_sort', 'off', true)`;

/** The items nearest to a vector, nearest first: exactly in a small set, and by HNSW in a large one. */
export async function nearestItems(handle: TenantHandle, space: Space, search: Search): Promise<Neighbour[]> {
  const { kind, vector, limit, scopes, subject } = search;
  const wanted = and(
    inSet({ spaceId: space.spaceId, kind }),
    scopes && anyOf(embeddings.scope, scopes),
    subject === undefined ? undefined : visibleTo(embeddings.subject, subject),
  );
  const isLarge =
    (space.progress[kind]?.size ?? 0) >= LARGE_SET &&
    ((!scopes && subject === undefined) || (await countUpTo(handle.db, wanted, NARROW_FILTER)) === NARROW_FILTER);
  if (!isLarge || !indexedSizeFor(vector.length)) return ranked(handle.db, wanted, vector, limit);

  const newest = await ranked(handle.db, and(wanted, isNull(embeddings.indexedSize)), vector, limit);
  return nearestOf([newest, await walked(handle, wanted, search, FULL_BREADTH)], limit);
}

/**
 * The same for a kind whose scopes are indexed one by one, at a cost that no scope's size can raise: of a large scope's
 * vectors that still wait for the index, as after an import, only so many are read.
 */
export async function nearestInScopes(
  handle: TenantHandle,
  { spaceId }: Space,
  search: Pick<Search, "kind" | "vector" | "limit">,
  { small, large }: Record<"small" | "large", readonly string[]>,
): Promise<Neighbour[]> {
  const { kind, vector, limit } = search;
  const within = (scopes: readonly string[]) => and(inSet({ spaceId, kind }), anyOf(embeddings.scope, scopes));
  const waiting = handle.db
    .select({ itemId: embeddings.itemId, vector: embeddings.vector })
    .from(embeddings)
    .where(and(within(large), isNull(embeddings.indexedSize)))
    .limit(NARROW_FILTER);
  const found = await Promise.all([
    small.length > 0 ? ranked(handle.db, within(small), vector, limit) : [],
    large.length > 0 ? ranked(handle.db, undefined, vector, limit, sql`vector`, sql`(${waiting}) as waiting`) : [],
    large.length > 0 ? walked(handle, within(large), search, QUICK_BREADTH) : [],
  ]);
  return nearestOf(found, limit);
}

async function walked(
  handle: TenantHandle,
  wanted: SQL | undefined,
  { vector, limit }: Pick<Search, "vector" | "limit">,
  breadth: number,
): Promise<Neighbour[]> {
  const size = indexedSizeFor(vector.length);
  if (!size) return [];
  return handle.transaction(async (tx) => {
    await tx.execute(walkTheIndex(breadth));
    // Literals, because a partial index is matched to the query's text.
    const inIndex = and(wanted, sql.raw(`indexed_size = ${size}`));
    return ranked(tx, inIndex, vector, limit, sql.raw(`vector::halfvec(${size})`));
  });
}

function nearestOf(lists: readonly Neighbour[][], limit: number): Neighbour[] {
  const all = new Map(lists.flat().map((neighbour) => [neighbour.itemId, neighbour]));
  return [...all.values()].sort((a, b) => b.similarity - a.similarity).slice(0, limit);
}

/** How near some given items are. Those without a vector are left out. */
export async function measureItems(
  db: Sql,
  { spaceId }: Space,
  { kind, vector }: Pick<Search, "kind" | "vector">,
  itemIds: readonly string[],
): Promise<Neighbour[]> {
  if (itemIds.length === 0) return [];
  return ranked(db, and(inSet({ spaceId, kind }), anyOf(embeddings.itemId, itemIds)), vector, itemIds.length);
}

async function ranked(
  db: Sql,
  wanted: SQL | undefined,
  vector: Vector,
  limit: number,
  column = sql`vector`,
  from = sql`${embeddings}`,
): Promise<Neighbour[]> {
  const distance = sql<number>`${column} <#> ${toStored(vector)}::halfvec`.as("distance");
  const rows = await db
    .select({ itemId: sql<string>`item_id`, distance })
    .from(from)
    .where(wanted)
    .orderBy(distance)
    .limit(limit);
  return rows.map(({ itemId, distance }) => ({ itemId, similarity: -distance }));
}

async function countUpTo(db: Sql, wanted: SQL | undefined, most: number): Promise<number | undefined> {
  const some = db.select({ itemId: embeddings.itemId }).from(embeddings).where(wanted).limit(most).as("some");
  const [total] = await db.select({ rows: count() }).from(some);
  return total?.rows;
}
