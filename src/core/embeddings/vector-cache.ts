import { setImmediate as yieldToRequests } from "node:timers/promises";
import { and, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { embeddings } from "../../../drizzle/schema/embeddings.ts";
import { Turns } from "../../platform/turns.ts";
import type { Context } from "../context.ts";
import { chosenEmbedder, embedLater, LOOK_AGAIN_MS, readServingSpace, type Space } from "./space.ts";
import { inSet, LARGE_SET, type VectorSet } from "./store.ts";
import { fromStored } from "./vector.ts";
import { VectorTable } from "./vector-table.ts";

/** Of the numbers read in one query: few enough not to hold up other requests for long. */
const PAGE_NUMBERS = 40_000;
const MOST_TENANTS = 50_000;
/** A copy hears of no deletions. Once this share of it is dead, it is read afresh. */
const DEAD_SHARE = 0.1;

interface Copy {
  table: VectorTable;
  /** A revision of the tenant that it is known to include. */
  revision: number;
  last?: { revision: number; itemId: string };
}

/**
 * Spares a search its queries: which space serves a tenant, and a copy of its small sets. Both are as current as the
 * tenant's revision, which every write of vectors raises.
 */
export class VectorCache {
  readonly #spaces = new LRUCache<string, { revision: number; space: Space | undefined }>({
    max: MOST_TENANTS,
    ttl: LOOK_AGAIN_MS,
  });
  readonly #copies: LRUCache<string, Copy>;
  readonly #refreshes = new Turns();

  constructor(maxBytes: number) {
    this.#copies = new LRUCache({
      maxSize: Math.ceil(maxBytes),
      // A set larger than the budget pushes out the rest but stays, or each search would load it again.
      sizeCalculation: ({ table }) => Math.ceil(Math.min(maxBytes, table.bytes + 1)),
    });
  }

  async servingSpace(ctx: Context): Promise<Space | undefined> {
    const { tenant, db } = ctx;
    const held = this.#spaces.get(tenant.tenantId);
    if (held?.revision === tenant.revision) return held.space;
    const space = await readServingSpace(db);
    this.#spaces.set(tenant.tenantId, { revision: tenant.revision, space });
    // In a rolling deployment, the job that should have changed the model may have gone to a worker with the old one.
    if (space?.spaceId !== chosenEmbedder(ctx)?.spaceId) await embedLater(db);
    return space;
  }

  /** Undefined for a large set, which is searched where it is stored. A copy may still hold deleted items. */
  async copyOf(ctx: Context, space: Space, kind: string): Promise<VectorTable | undefined> {
    const { tenant } = ctx;
    const { spaceId, dimensions } = space;
    const size = space.progress[kind]?.size ?? 0;
    if (size >= LARGE_SET || !dimensions) return undefined;

    const key = `${tenant.tenantId} ${spaceId} ${dimensions} ${kind}`;
    return this.#refreshes.take(key, async () => {
      const held = this.#copies.get(key);
      if (held && held.revision >= tenant.revision) return held.table;
      const isSound = held && held.table.size * (1 - DEAD_SHARE) <= size;
      const copy = { ...(isSound ? held : { table: new VectorTable(dimensions) }), revision: tenant.revision };
      await catchUp(ctx, { spaceId, kind }, dimensions, copy);
      this.#copies.set(key, copy);
      return copy.table;
    });
  }
}

async function catchUp(ctx: Context, set: VectorSet, dimensions: number, copy: Copy): Promise<void> {
  const { revision, itemId, scope, vector } = embeddings;
  const limit = Math.ceil(PAGE_NUMBERS / dimensions);
  for (;;) {
    const { last } = copy;
    const page = await ctx
      .inIndexOrder()
      .select({ revision, itemId, scope, vector })
      .from(embeddings)
      .where(
        and(
          inSet(set),
          sql`${revision} > 0`,
          last && sql`(${revision}, ${itemId}) > (${last.revision}, ${last.itemId})`,
        ),
      )
      .orderBy(revision, itemId)
      .limit(limit);
    for (const row of page) {
      copy.table.set(row.itemId, row.scope, fromStored(row.vector, dimensions));
      copy.last = { revision: row.revision, itemId: row.itemId };
    }
    if (page.length < limit) return;
    await yieldToRequests();
  }
}
