import { sql } from "drizzle-orm";
import { actors, auditEvents } from "../../../drizzle/schema/audit.ts";
import { batches, insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import type { Caller } from "../context.ts";

/** The person behind a change, as the caller names them. */
export interface Actor {
  name: string;
  /** The end user's id, by which they can be erased. */
  subject?: string | null;
}

export interface NewAuditEvent {
  targetType: string;
  targetId: string;
  action: string;
  domain?: string;
  /** Default: the caller's app. */
  actor?: Actor;
  reason?: string;
  /** The fields that changed. Never a name or a secret, since an event cannot be changed. */
  before?: Record<string, unknown>;
  after?: Record<string, unknown>;
  revision?: number;
  occurredAt?: string;
}

/** Appends to the audit trail. Call it in the transaction that makes the changes. */
export async function recordAudit(tx: Sql, caller: Caller, events: readonly NewAuditEvent[]): Promise<void> {
  const actorOf = (event: NewAuditEvent) => event.actor ?? { name: caller.app };
  const now = new Date().toISOString();
  for (const batch of batches(events)) {
    const actorIds = await saveActors(tx, batch.map(actorOf));
    const rows = batch.map((event) => ({
      occurredAt: event.occurredAt ?? now,
      targetType: event.targetType,
      targetId: event.targetId,
      action: event.action,
      domain: event.domain,
      keyId: caller.keyId,
      actorId: actorIds.get(identity(actorOf(event))) as string,
      reason: event.reason ?? "",
      before: event.before,
      after: event.after,
      revision: event.revision,
    }));
    await insertMany(tx, auditEvents, rows);
  }
}

/** Only the fields that differ, as they were and as they are. */
export function difference<State extends object>(was: State, is: State): Pick<NewAuditEvent, "before" | "after"> {
  const fields = (Object.keys(is) as (keyof State)[]).filter(
    (field) => JSON.stringify(was[field]) !== JSON.stringify(is[field]),
  );
  const pick = (state: State) => Object.fromEntries(fields.map((field) => [field, state[field]]));
  return { before: pick(was), after: pick(is) };
}

export function identity({ name, subject }: { name: string | null; subject?: string | null }): string {
  return JSON.stringify([subject ?? "", name]);
}

async function saveActors(tx: Sql, named: Actor[]): Promise<Map<string, string>> {
  const distinct = [...new Map(named.map((actor) => [identity(actor), actor])).values()];
  const rows = distinct.map(({ name, subject }) => ({ name, subject: subject ?? "" }));
  await tx.insert(actors).values(rows).onConflictDoNothing();
  const saved = await tx
    .select()
    .from(actors)
    .where(sql`(${actors.subject}, ${actors.name}) in ${rows.map((row) => sql`(${row.subject}, ${row.name})`)}`);
  return new Map(saved.map((actor) => [identity(actor), actor.actorId]));
}
