import { eq, inArray } from "drizzle-orm";
import { blocks, blockVersions } from "../../../../drizzle/schema/blocks.ts";
import type { Erased } from "../../../core/subjects.ts";
import type { Sql } from "../../../platform/database/database.ts";

/** Deletes an end user's own blocks, of every agent, with all their versions. */
export async function eraseBlocks(tx: Sql, subject: string): Promise<Erased> {
  const theirs = eq(blocks.subject, subject);
  const ids = tx.select({ blockId: blocks.blockId }).from(blocks).where(theirs);
  const versions = await tx.$count(blockVersions, inArray(blockVersions.blockId, ids));
  const deleted = await tx.delete(blocks).where(theirs).returning({ blockId: blocks.blockId });
  return { blocks: deleted.length, block_versions: versions };
}
