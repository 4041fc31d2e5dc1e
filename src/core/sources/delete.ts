import type { SQL } from "drizzle-orm";
import { sources } from "../../../drizzle/schema/sources.ts";
import type { Sql } from "../../platform/database/database.ts";
import { recordAudit } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { cancel } from "../jobs/outbox.ts";
import { deleteSecret } from "../secrets.ts";
import { raiseRevision } from "../tenants/revision.ts";
import { headersSecret, identifiedBy, noSuchSource, type Source } from "./source.ts";

/** Stops tracking a source and drops its texts. What cites it keeps its status and its pin. */
export function deleteSource(ctx: Context, sourceId: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    await raiseRevision(tx);
    const [source] = await dropSources(tx, identifiedBy(ctx.caller, sourceId));
    if (!source) throw noSuchSource(sourceId);
    await recordAudit(tx, ctx.caller, [
      { targetType: "source", targetId: sourceId, action: "deleted", before: { ref: source.ref, hash: source.hash } },
    ]);
  });
}

/** Deletes sources with their texts, jobs and secrets. The transaction must hold the tenant's lock. */
export async function dropSources(tx: Sql, which: SQL | undefined): Promise<Source[]> {
  const dropped = await tx.delete(sources).where(which).returning();
  for (const source of dropped) {
    await cancel(tx, "fetch-source", source.sourceId);
    await deleteSecret(tx, headersSecret(source));
  }
  return dropped;
}
