import { eq, inArray } from "drizzle-orm";
import { blocks, blockVersions } from "../../../drizzle/schema/blocks.ts";
import { notes } from "../../../drizzle/schema/notes.ts";
import type { Erased } from "../../core/subjects.ts";
import { deleteCounting } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";

/** Removes a subject's notes and blocks, of every agent. `eraseFromSearch` takes the notes' entries. */
export async function eraseNotes(tx: Sql, subject: string): Promise<Erased> {
  const theirBlocks = eq(blocks.subject, subject);
  const blockIds = tx.select({ blockId: blocks.blockId }).from(blocks).where(theirBlocks);
  return {
    notes: await deleteCounting(tx, notes, eq(notes.subject, subject)),
    // Counted and left to the cascade, since a writer locks a block before its versions.
    block_versions: await tx.$count(blockVersions, inArray(blockVersions.blockId, blockIds)),
    blocks: await deleteCounting(tx, blocks, theirBlocks),
  };
}
