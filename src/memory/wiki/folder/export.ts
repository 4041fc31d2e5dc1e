import { type Column, eq, isNull } from "drizzle-orm";
import { attachments, pages } from "../../../../drizzle/schema/wiki.ts";
import type { Context } from "../../../core/context.ts";
import { Refusal } from "../../../platform/errors.ts";
import { type FileToPack, MAX_FILES_TO_PACK, zipOf } from "../../../platform/files/zip.ts";
import { allPages, withContent } from "../pages/read.ts";
import type { Vault } from "../vault.ts";
import { allAttachments, findAttachment } from "./attachments.ts";
import { commonFolder, SETTINGS_FOLDER } from "./unpack.ts";

/** A folder cannot say whose a page is, so it holds either the shared files or one end user's. */
export function exportFolder(ctx: Context, vault: Vault, subject: string | undefined): AsyncIterable<Uint8Array> {
  return zipOf(filesOf(ctx, vault, subject));
}

async function* filesOf(ctx: Context, vault: Vault, subject: string | undefined): AsyncGenerator<FileToPack> {
  const wanted = (column: Column) => (subject ? eq(column, subject) : isNull(column));
  const ownPages = await allPages(ctx, vault, wanted(pages.subject));
  const ownAttachments = await allAttachments(ctx, vault, wanted(attachments.subject));
  const paths = [...ownPages, ...ownAttachments].map(({ path }) => path);
  if (paths.length >= MAX_FILES_TO_PACK) {
    const limit = MAX_FILES_TO_PACK.toLocaleString("en");
    throw new Refusal("conflict", `A vault of ${limit} files or more does not fit a zip. Export the whole tenant.`);
  }

  const modifiedAt = vault.createdAt;
  // Without this mark of the top, an import would take the vault's only folder for the zip's wrapping.
  if (commonFolder(paths)) yield { path: `${SETTINGS_FOLDER}app.json`, modifiedAt, chunks: ["{}\n"] };
  for await (const [{ path, updatedAt }, content] of withContent(ctx.db, ownPages)) {
    yield { path, modifiedAt: updatedAt, chunks: [content] };
  }
  for (const { path } of ownAttachments) {
    const attachment = await findAttachment(ctx.db, vault, path);
    if (attachment) yield { path, modifiedAt, chunks: [attachment.content] };
  }
}
