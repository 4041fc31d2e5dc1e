import { setImmediate as yieldToRequests } from "node:timers/promises";
import { and, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { embeddings } from "../../../drizzle/schema/embeddings.ts";
import { Turns } from "../../platform/turns.ts";
import type { Context } from "../context.ts";
import { enqueue } from "../jobs/outbox.ts";
import { claimEmbedderOf } from "./claims.ts";
import { BATCH_SIZE } from "./embed.ts";
import type { Embeddable } from "./embeddable.ts";
import { chosenEmbedder, embedLater, LOOK_AGAIN_MS, readServingSpace, readSpace, type Space } from "./space.ts";
import { compare, inSet, LARGE_SET, type VectorSet } from "./store.ts";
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

interface ClaimVectors {
  revision: number;
  space: Space | undefined;
  areLacking?: boolean;
}

/**
 * Spares a search its queries: a tenant's spaces, and a copy of its small sets. Both are as current as the tenant's
 * revision, which every write of vectors raises.
 */
export class VectorCache {
  readonly #spaces = new LRUCache<string, { revision: number; space: Space | undefined }>({
    max: MOST_TENANTS,
    ttl: LOOK_AGAIN_MS,
  });
  readonly #claims = new LRUCache<string, ClaimVectors>({ max: MOST_TENANTS, ttl: LOOK_AGAIN_MS });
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

  /** Undefined if claims get no vectors, or the `embed` job has not yet begun on them. */
  async claimSpace(ctx: Context): Promise<Space | undefined> {
    return (await this.#claimVectors(ctx))?.space;
  }

  /** Whether a claim still waits for its current vector. False if claims get no vectors. */
  async lacksClaimVectors(ctx: Context, claims: Embeddable): Promise<boolean> {
    const held = await this.#claimVectors(ctx);
    if (!held) return false;
    held.areLacking ??= await lacksVectors(ctx, held.space, claims);
    return held.areLacking;
  }

  async #claimVectors(ctx: Context): Promise<ClaimVectors | undefined> {
    const embedder = claimEmbedderOf(ctx);
    if (!embedder) return undefined;
    const { tenantId, revision } = ctx.tenant;
    const held = this.#claims.get(tenantId);
    if (held?.revision === revision) return held;
    const read = { revision, space: await readSpace(ctx.db, embedder.spaceId) };
    this.#claims.set(tenantId, read);
    // As with the serving space, the job may have gone to a worker with another model.
    if (!read.space) await embedLater(ctx.db);
    return read;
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

async function lacksVectors(ctx: Context, space: Space | undefined, embeddable: Embeddable): Promise<boolean> {
  const { kind } = embeddable;
  const page = await embeddable.changesAfter(ctx.inIndexOrder(), space?.progress[kind]?.cursor, BATCH_SIZE);
  if (page.length === 0) return false;
  const lacks =
    page.length === BATCH_SIZE ||
    (space
      ? (await compare(ctx.db, { spaceId: space.spaceId, kind }, page)).wanted.length > 0
      : page.some((item) => item.text !== null));
  // Changes that need no vector, such as suggestions, ask for no job. A page of them hides whatever comes after.
  if (page.length === BATCH_SIZE && page.every((item) => item.text === null)) await enqueue(ctx.db, "embed");
  return lacks;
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
