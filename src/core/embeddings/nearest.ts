import { and, count, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import { embeddings } from "../../../drizzle/schema/embeddings.ts";
import { anyOf } from "../../platform/database/bulk.ts";
import type { Sql, TenantHandle } from "../../platform/database/database.ts";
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
const NARROW_FILTER = 5000;
/** The index goes on past other tenants' vectors until it has enough of ours. Its breadth is for a recall over 95%. */
const WALK_THE_INDEX = sql`select
  set_config('hnsw.iterative_scan', 'relaxed_order', true),
  set_config('hnsw.ef_search', '500', true),
  set_config('hnsw.max_scan_tuples', '100000', true),
  set_config('hnsw.scan_mem_multiplier', '8', true),
  set_config('enable_sort', 'off', true)`;

/** The items nearest to a vector, nearest first: exactly in a small set, and by HNSW in a large one. */
export async function nearestItems(handle: TenantHandle, space: Space, search: Search): Promise<Neighbour[]> {
  const { kind, vector, limit, scopes, subject } = search;
  const wanted = and(
    inSet({ spaceId: space.spaceId, kind }),
    scopes && anyOf(embeddings.scope, scopes),
    subject === undefined
      ? undefined
      : or(isNull(embeddings.subject), subject === null ? undefined : eq(embeddings.subject, subject)),
  );
  const size = indexedSizeFor(vector.length);
  const isLarge =
    (space.progress[kind]?.size ?? 0) >= LARGE_SET &&
    ((!scopes && subject === undefined) || (await countUpTo(handle.db, wanted, NARROW_FILTER)) === NARROW_FILTER);
  if (!isLarge || !size) return ranked(handle.db, wanted, vector, limit);

  const newest = await ranked(handle.db, and(wanted, isNull(embeddings.indexedSize)), vector, limit);
  const indexed = await handle.transaction(async (tx) => {
    await tx.execute(WALK_THE_INDEX);
    // Literals, because a partial index is matched to the query's text.
    const inIndex = and(wanted, sql.raw(`indexed_size = ${size}`));
    return ranked(tx, inIndex, vector, limit, sql.raw(`vector::halfvec(${size})`));
  });
  const all = new Map([...newest, ...indexed].map((neighbour) => [neighbour.itemId, neighbour]));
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
): Promise<Neighbour[]> {
  const distance = sql<number>`${column} <#> ${toStored(vector)}::halfvec`.as("distance");
  const rows = await db
    .select({ itemId: embeddings.itemId, distance })
    .from(embeddings)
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
