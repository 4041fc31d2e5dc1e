import { eq, inArray } from "drizzle-orm";
import { attachments, draftChanges, drafts, pages, pageVersions, vaults } from "../../../drizzle/schema/wiki.ts";
import type { Erased } from "../../core/subjects.ts";
import type { Sql } from "../../platform/database/database.ts";

/** Deletes an end user's pages, with all their versions, and their drafts and attachments, in every vault. */
export async function eraseWiki(tx: Sql, subject: string): Promise<Erased> {
  // An approval that is under way would otherwise make a page of a draft that is erased here.
  await tx.select({ vaultId: vaults.vaultId }).from(vaults).orderBy(vaults.vaultId).for("no key update");
  const erase = async (table: typeof pages | typeof pageVersions | typeof drafts | typeof attachments) =>
    (await tx.delete(table).where(eq(table.subject, subject)).returning({ vaultId: table.vaultId })).length;

  const theirDrafts = tx.select({ draftId: drafts.draftId }).from(drafts).where(eq(drafts.subject, subject));
  const changes = await tx
    .delete(draftChanges)
    .where(inArray(draftChanges.draftId, theirDrafts))
    .returning({ draftId: draftChanges.draftId });
  return {
    draft_changes: changes.length,
    drafts: await erase(drafts),
    pages: await erase(pages),
    page_versions: await erase(pageVersions),
    attachments: await erase(attachments),
  };
}
