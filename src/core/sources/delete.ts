import { sources } from "../../../drizzle/schema/sources.ts";
import { recordAudit } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { cancel } from "../jobs/outbox.ts";
import { deleteSecret } from "../secrets.ts";
import { raiseRevision } from "../tenants/revision.ts";
import { headersSecret, identifiedBy, noSuchSource } from "./source.ts";

/** Stops tracking a source and drops its texts. What cites it keeps its status and its pin. */
export function deleteSource(ctx: Context, sourceId: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    await raiseRevision(tx);
    const [source] = await tx.delete(sources).where(identifiedBy(ctx.caller, sourceId)).returning();
    if (!source) throw noSuchSource(sourceId);
    await cancel(tx, "fetch-source", sourceId);
    await deleteSecret(tx, headersSecret(source));
    await recordAudit(tx, ctx.caller, [
      { targetType: "source", targetId: sourceId, action: "deleted", before: { ref: source.ref, hash: source.hash } },
    ]);
  });
}
