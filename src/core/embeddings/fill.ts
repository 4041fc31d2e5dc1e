import { isDeepStrictEqual } from "node:util";
import { eq, sql } from "drizzle-orm";
import { vectorSpaces } from "../../../drizzle/schema/embeddings.ts";
import type { Sql } from "../../platform/database/database.ts";
import type { Context } from "../context.ts";
import { raiseRevision } from "../tenants/revision.ts";
import { BATCH_SIZE, embedBatch } from "./embed.ts";
import type { Embeddable } from "./embeddable.ts";
import { readSpace, type Space } from "./space.ts";
import { startOver } from "./start-over.ts";
import { compare, deleteVectors, holdRemovals, indexVectors, LARGE_SET, saveVectors } from "./store.ts";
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

/** Does a little towards indexing the space's large sets and scopes. False when nothing was left to do. */
export async function indexSome(db: Sql, spaceId: string, embeddables: readonly Embeddable[]): Promise<boolean> {
  const space = await readSpace(db, spaceId);
  const indexedSize = space?.dimensions && indexedSizeFor(space.dimensions);
  if (!indexedSize) return false;
  for (const { kind, largeScopes } of embeddables) {
    const scopes = await largeScopes?.(db);
    const isLarge = scopes ? scopes.length > 0 : (space.progress[kind]?.size ?? 0) >= LARGE_SET;
    if (isLarge && (await indexVectors(db, { spaceId, kind }, indexedSize, INDEXED_AT_ONCE, scopes))) return true;
  }
  return false;
}

async function embedPage(ctx: Context, space: Space, embeddable: Embeddable, signal: AbortSignal): Promise<boolean> {
  const set = { spaceId: space.spaceId, kind: embeddable.kind };
  const { cursor, size = 0 } = space.progress[set.kind] ?? {};
  await embeddable.prepare?.(ctx.inIndexOrder(), BATCH_SIZE);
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
    const isCopied = !embeddable.largeScopes;
    const revision = isCopied ? (await raiseRevision(tx)).revision : 0;
    await holdRemovals(tx);
    const [held] = await tx.select().from(vectorSpaces).where(eq(vectorSpaces.spaceId, set.spaceId)).for("update");
    // Someone else moved it on meanwhile, such as the worker that took this job over.
    if (!isDeepStrictEqual(held, space)) return;
    // While the model worked, an item may have been changed or erased. The page is then read again.
    await tx.execute(sql`set local enable_sort = off`);
    const current = new Set((await embeddable.changesAfter(tx, cursor, BATCH_SIZE)).map((item) => item.cursor));
    if (page.some((item) => !current.has(item.cursor))) return;
    const embedded = wanted.map((item, i) => ({ ...item, vector: vectors[i] as Vector }));
    await saveVectors(tx, set, revision, embedded);
    await deleteVectors(tx, set, gone);
    const reached = { cursor: last.cursor, size: isCopied ? size + growth : undefined };
    await tx
      .update(vectorSpaces)
      .set({ dimensions, progress: { ...space.progress, [set.kind]: reached } })
      .where(eq(vectorSpaces.spaceId, set.spaceId));
  });
  return true;
}
