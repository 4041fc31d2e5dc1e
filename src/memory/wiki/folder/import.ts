import { z } from "zod";
import { pages as table } from "../../../../drizzle/schema/wiki.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Caller, Context } from "../../../core/context.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { starterPages } from "../packs.ts";
import { type Change, currentPages, requireSameFile } from "../pages/change.ts";
import { pagesOf, withContent } from "../pages/read.ts";
import { writePages } from "../pages/write.ts";
import { pathKey } from "../path.ts";
import { findVault, lockVault, type Vault } from "../vault.ts";
import { saveAttachment } from "./attachments.ts";
import { type Unpacked, unpack } from "./unpack.ts";

export const importReply = z.object({
  imported: z.int().describe("Pages that were created or changed."),
  attachments: z.int().describe("Other files that were."),
  skipped: z.int().describe("Files that the vault had already."),
  ignoredFiles: z.array(z.object({ path: z.string(), reason: z.string() })),
  warnings: z.array(z.string()),
});

/** Adds a zipped folder's files to a vault, all or none, byte for byte. One that is there becomes a new version. */
export async function importFolder(
  ctx: Context,
  vaultId: string,
  zip: Uint8Array,
  subject: string | undefined,
): Promise<z.infer<typeof importReply>> {
  await findVault(ctx.db, ctx.caller, vaultId);
  const { pages, attachments, ignoredFiles, warnings } = await unpack(zip);
  return ctx.transaction(async (tx) => {
    const vault = await lockVault(tx, ctx.caller, vaultId);
    if (!subject) await dropStarterPages(tx, ctx.caller, vault);
    const changes = await changesFor(tx, vault, pages, subject);
    await writePages(tx, ctx.caller, vault, changes, { subject });
    let saved = 0;
    for (const attachment of attachments) saved += Number(await saveAttachment(tx, vault, attachment, subject));

    const skipped = pages.length - changes.length + attachments.length - saved;
    const counts = { imported: changes.length, attachments: saved, skipped };
    await recordAudit(tx, ctx.caller, [{ targetType: "vault", targetId: vaultId, action: "imported", after: counts }]);
    return { ...counts, ignoredFiles, warnings };
  });
}

/** A vault that nobody has written to becomes the folder and no more, so that its export is that folder again. */
async function dropStarterPages(tx: Sql, caller: Caller, vault: Vault): Promise<void> {
  const starters = starterPages(vault);
  const found = await tx
    .select()
    .from(table)
    .where(pagesOf(vault))
    .limit(Object.keys(starters).length + 1);
  if (found.some(({ path, content, version }) => version > 1 || starters[path] !== content)) return;
  const deletions = found.map(({ path, version }) => ({ path, content: null, baseVersion: version }));
  await writePages(tx, caller, vault, deletions);
}

async function changesFor(tx: Sql, vault: Vault, pages: Unpacked["pages"], subject?: string): Promise<Change[]> {
  const changes = new Map<string, Change>(pages.map((page) => [pathKey(page.path), { ...page, baseVersion: null }]));
  const current = await currentPages(tx, vault, pages);
  for await (const [page, content] of withContent(tx, [...current.values()])) {
    const change = changes.get(page.pathKey) as Change;
    requireSameFile(page, change.path, subject);
    if (change.content === content) changes.delete(page.pathKey);
    else change.baseVersion = page.version;
  }
  return [...changes.values()];
}
