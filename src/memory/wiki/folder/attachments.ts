import { and, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import { attachments } from "../../../../drizzle/schema/wiki.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Context } from "../../../core/context.ts";
import type { Page } from "../../../core/paging.ts";
import type { Visibility } from "../../../core/subjects.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { Refusal } from "../../../platform/errors.ts";
import { type ListingRequest, readListing, readWholeListing, type Select } from "../listing.ts";
import { requireSameFile } from "../pages/change.ts";
import { requireRoom } from "../pages/room.ts";
import { pathKey } from "../path.ts";
import { lockVault, type Vault } from "../vault.ts";

export const attachmentRecord = z.object({ path: z.string(), bytes: z.int(), subject: z.string().nullable() });

type Listed = z.infer<typeof attachmentRecord> & { pathKey: string };

const attachmentsOf = ({ vaultId }: Vault) => eq(attachments.vaultId, vaultId);

const at = (vault: Vault, path: string) => and(attachmentsOf(vault), eq(attachments.pathKey, pathKey(path)));

export const noSuchAttachment = (path: string) => new Refusal("not_found", `There is no attachment ${path}.`);

export function listAttachments(
  ctx: Context,
  vault: Vault,
  visible: Visibility,
  listing: ListingRequest,
): Promise<Page<Listed>> {
  return readListing(
    listing,
    attachments.pathKey,
    and(attachmentsOf(vault), visible(attachments.subject)),
    selectListed(ctx),
  );
}

export function allAttachments(ctx: Context, vault: Vault, condition?: SQL): Promise<Listed[]> {
  return readWholeListing(attachments.pathKey, and(attachmentsOf(vault), condition), selectListed(ctx));
}

function selectListed(ctx: Context): Select<Listed> {
  const { path, pathKey, bytes, subject } = attachments;
  return ({ where, orderBy, limit }) =>
    ctx
      .inIndexOrder()
      .select({ path, pathKey, bytes, subject })
      .from(attachments)
      .where(where)
      .orderBy(orderBy)
      .limit(limit);
}

export async function findAttachment(db: Sql, vault: Vault, path: string, visible?: Visibility) {
  const [attachment] = await db
    .select()
    .from(attachments)
    .where(and(at(vault, path), visible?.(attachments.subject)));
  return attachment;
}

/** False if it is there already. The transaction must hold the vault's lock. */
export async function saveAttachment(
  tx: Sql,
  vault: Vault,
  { path, content }: { path: string; content: Uint8Array },
  subject: string | undefined,
): Promise<boolean> {
  const was = await findAttachment(tx, vault, path);
  const values = { content, bytes: content.length };
  if (was) {
    requireSameFile(was, path, subject);
    if (Buffer.compare(was.content, content) === 0) return false;
    await tx.update(attachments).set(values).where(at(vault, path));
  } else {
    await requireRoom(tx, vault, [path]);
    await tx.insert(attachments).values({ vaultId: vault.vaultId, path, pathKey: pathKey(path), subject, ...values });
  }
  return true;
}

export function deleteAttachment(ctx: Context, vaultId: string, path: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    const vault = await lockVault(tx, ctx.caller, vaultId);
    const [deleted] = await tx.delete(attachments).where(at(vault, path)).returning({ bytes: attachments.bytes });
    if (!deleted) throw noSuchAttachment(path);
    await recordAudit(tx, ctx.caller, [
      { targetType: "vault", targetId: vaultId, action: "attachment_deleted", before: deleted },
    ]);
  });
}
