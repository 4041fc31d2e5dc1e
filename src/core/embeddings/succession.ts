import { eq, notInArray } from "drizzle-orm";
import { vectorSpaces } from "../../../drizzle/schema/embeddings.ts";
import type { Sql } from "../../platform/database/database.ts";
import type { Context } from "../context.ts";
import { deleteSecret, saveSecret } from "../secrets.ts";
import { raiseRevision } from "../tenants/revision.ts";
import { type Embedder, keptKeyName, keyFor } from "./space.ts";
import { deleteSomeOfSpace } from "./store.ts";

const DELETED_AT_ONCE = 500;

/** Makes a space for the chosen model, or notes its latest settings and key. */
export async function openSpace(ctx: Context, chosen: Embedder): Promise<void> {
  const key = chosen.baseUrl === null ? undefined : await keyFor(ctx, chosen);
  await ctx.transaction(async (tx) => {
    await tx
      .insert(vectorSpaces)
      .values(chosen)
      .onConflictDoUpdate({ target: [vectorSpaces.tenantId, vectorSpaces.spaceId], set: chosen });
    if (key && ctx.masterSecret) await saveSecret(ctx, tx, keptKeyName(chosen), key);
    else await deleteSecret(tx, keptKeyName(chosen));
  });
}

/** Has a space serve, in place of any other, from each replica's next request on. */
export function serveFrom(ctx: Context, { spaceId }: Embedder): Promise<void> {
  return ctx.transaction(async (tx) => {
    await raiseRevision(tx);
    await tx.update(vectorSpaces).set({ serving: false });
    await tx.update(vectorSpaces).set({ serving: true }).where(eq(vectorSpaces.spaceId, spaceId));
  });
}

/** Does a little towards deleting every space but those given. False when there was none. */
export async function dropSome(db: Sql, kept: readonly (Embedder | undefined)[]): Promise<boolean> {
  const keptIds = kept.flatMap((space) => space?.spaceId ?? []);
  // Its progress goes first, so that a space that is chosen again when half deleted is gone through from the start.
  const [space] = await db
    .update(vectorSpaces)
    .set({ progress: {}, serving: false })
    .where(notInArray(vectorSpaces.spaceId, keptIds))
    .returning();
  if (!space) return false;
  await deleteSecret(db, keptKeyName(space));
  if ((await deleteSomeOfSpace(db, space.spaceId, DELETED_AT_ONCE)) < DELETED_AT_ONCE) {
    await db.delete(vectorSpaces).where(eq(vectorSpaces.spaceId, space.spaceId));
  }
  return true;
}
