import { and, eq, ne } from "drizzle-orm";
import { embeddings, vectorSpaces } from "../../../drizzle/schema/embeddings.ts";
import type { Context } from "../context.ts";
import { enqueue } from "../jobs/outbox.ts";
import { raiseRevision } from "../tenants/revision.ts";
import type { Space } from "./space.ts";

/** A vector of another size shows that another model now answers to the space's name, so its vectors are useless. */
export function startOver(ctx: Context, { spaceId }: Space, dimensions: number): Promise<void> {
  return ctx.transaction(async (tx) => {
    await raiseRevision(tx);
    const reset = await tx
      .update(vectorSpaces)
      .set({ dimensions, progress: {} })
      .where(and(eq(vectorSpaces.spaceId, spaceId), ne(vectorSpaces.dimensions, dimensions)))
      .returning();
    if (reset.length === 0) return;
    await tx.delete(embeddings).where(eq(embeddings.spaceId, spaceId));
    await enqueue(tx, "embed");
  });
}
