import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { vectorSpaces } from "../../../drizzle/schema/embeddings.ts";
import type { Sql } from "../../platform/database/database.ts";
import type { Context } from "../context.ts";
import { raiseRevision } from "../tenants/revision.ts";
import { BATCH_SIZE, embedBatch } from "./embed.ts";
import type { Embeddable } from "./embeddable.ts";
import type { Space } from "./space.ts";
import { startOver } from "./start-over.ts";
import { compare, deleteVectors, indexVectors, LARGE_SET, saveVectors } from "./store.ts";
import { indexedSizeFor, type Vector } from "./vector.ts";

/** Adding a vector to an HNSW index takes milliseconds, during which the embedded store answers nobody. */
const INDEXED_AT_ONCE = 8;

/** Does a little towards a current vector for every item. False when nothing was left to do. */
export async function fillSome(
  ctx: Context,
  spaceId: string,
  embeddables: readonly Embeddable[],
  signal: AbortSignal,
): Promise<boolean> {
  let worked = false;
  for (const embeddable of embeddables) {
    const space = await readSpace(ctx.db, spaceId);
    if (space && (await embedPage(ctx, space, embeddable, signal))) worked = true;
  }
  return worked;
}

/** Does a little towards indexing the space's large sets. False when nothing was left to do. */
export async function indexSome(db: Sql, spaceId: string): Promise<boolean> {
  const space = await readSpace(db, spaceId);
  const indexedSize = space?.dimensions && indexedSizeFor(space.dimensions);
  if (!indexedSize) return false;
  for (const [kind, { size }] of Object.entries(space.progress)) {
    if (size >= LARGE_SET && (await indexVectors(db, { spaceId, kind }, indexedSize, INDEXED_AT_ONCE))) return true;
  }
  return false;
}

async function embedPage(ctx: Context, space: Space, embeddable: Embeddable, signal: AbortSignal): Promise<boolean> {
  const set = { spaceId: space.spaceId, kind: embeddable.kind };
  const { cursor, size = 0 } = space.progress[set.kind] ?? {};
  const page = await embeddable.changesAfter(ctx.inIndexOrder(), cursor, BATCH_SIZE);
  const last = page.at(-1);
  if (!last) return false;

  const { wanted, gone, growth } = await compare(ctx.db, set, page);
  const texts = wanted.map((item) => item.text);
  const vectors = await embedBatch(ctx, space, texts, signal);
  const dimensions = vectors[0]?.length ?? space.dimensions;
  if (dimensions && space.dimensions && dimensions !== space.dimensions) {
    await startOver(ctx, space, dimensions);
    return true;
  }

  await ctx.transaction(async (tx) => {
    const { revision } = await raiseRevision(tx);
    // Someone else moved it on meanwhile, such as the worker that took this job over.
    if (!isDeepStrictEqual(await readSpace(tx, set.spaceId), space)) return;
    const embedded = wanted.map((item, i) => ({ ...item, vector: vectors[i] as Vector }));
    await saveVectors(tx, set, revision, embedded);
    await deleteVectors(tx, set, gone);
    await tx
      .update(vectorSpaces)
      .set({ dimensions, progress: { ...space.progress, [set.kind]: { cursor: last.cursor, size: size + growth } } })
      .where(eq(vectorSpaces.spaceId, set.spaceId));
  });
  return true;
}

async function readSpace(db: Sql, spaceId: string): Promise<Space | undefined> {
  const [space] = await db.select().from(vectorSpaces).where(eq(vectorSpaces.spaceId, spaceId));
  return space;
}
