import { eq } from "drizzle-orm";
import { drafts } from "../../../../drizzle/schema/wiki.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Context } from "../../../core/context.ts";
import { lockVault } from "../vault.ts";
import { findDraft } from "./draft.ts";

/** The pages that an approved draft wrote stay as they are. */
export function deleteDraft(ctx: Context, vaultId: string, draftId: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    const { status } = await findDraft(tx, await lockVault(tx, ctx.caller, vaultId), draftId);
    await tx.delete(drafts).where(eq(drafts.draftId, draftId));
    await recordAudit(tx, ctx.caller, [
      { targetType: "draft", targetId: draftId, action: "deleted", before: { vaultId, status } },
    ]);
  });
}
