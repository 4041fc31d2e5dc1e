import { eq, inArray } from "drizzle-orm";
import { attachments, draftChanges, drafts, pages, pageVersions, vaults } from "../../../drizzle/schema/wiki.ts";
import type { Erased } from "../../core/subjects.ts";
import { deleteCounting } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { eraseIngests } from "./ingest/erase.ts";

/** Deletes an end user's ingests, their pages with all versions, and their drafts and attachments, in every vault. */
export async function eraseWiki(tx: Sql, subject: string): Promise<Erased> {
  // An approval or an ingest that is under way would otherwise make a page of what is erased here.
  await tx.select({ vaultId: vaults.vaultId }).from(vaults).orderBy(vaults.vaultId).for("no key update");
  const erase = (table: typeof pages | typeof pageVersions | typeof drafts | typeof attachments) =>
    deleteCounting(tx, table, eq(table.subject, subject));

  const theirDrafts = tx.select({ draftId: drafts.draftId }).from(drafts).where(eq(drafts.subject, subject));
  return {
    ...(await eraseIngests(tx, subject)),
    draft_changes: await deleteCounting(tx, draftChanges, inArray(draftChanges.draftId, theirDrafts)),
    drafts: await erase(drafts),
    pages: await erase(pages),
    page_versions: await erase(pageVersions),
    attachments: await erase(attachments),
  };
}
