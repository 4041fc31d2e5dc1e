import { eq, inArray, sql } from "drizzle-orm";
import { actors, auditEvents } from "../../../drizzle/schema/audit.ts";
import { batches } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import type { Erased } from "../subjects.ts";

export type Redaction = Pick<typeof auditEvents.$inferSelect, "eventId" | "reason" | "before" | "after">;

/** Their events stay, and are shown as by `erased`. */
export async function eraseActors(tx: Sql, subject: string): Promise<Erased> {
  const blanked = await tx
    .update(actors)
    .set({ name: null, subject: "" })
    .where(eq(actors.subject, subject))
    .returning();
  return { actors: blanked.length };
}

/** The condition on events that the end user is the actor of. */
export function actedBy(tx: Sql, subject: string) {
  const theirs = tx.select({ actorId: actors.actorId }).from(actors).where(eq(actors.subject, subject));
  return inArray(auditEvents.actorId, theirs);
}

/** Replaces what events say. The database allows it only in the transaction of an erasure. */
export async function redactEvents(tx: Sql, redactions: readonly Redaction[]): Promise<void> {
  for (const batch of batches(redactions)) {
    await tx.execute(sql`
      update ${auditEvents} set (reason, before, after) = (given.reason, given.before, given.after)
      from json_to_recordset(${JSON.stringify(batch)}::json)
        as given ("eventId" bigint, reason text, before jsonb, after jsonb)
      where event_id = given."eventId"`);
  }
}
