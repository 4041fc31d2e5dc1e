import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { actors, auditEvents } from "../../../drizzle/schema/audit.ts";
import type { Sql } from "../../platform/database/database.ts";
import type { Context } from "../context.ts";
import { inDomains } from "../domains.ts";
import { type Page, type PageRequest, readPage } from "../paging.ts";

const changedFields = z.record(z.string(), z.unknown()).nullable();

export const auditEvent = z.object({
  eventId: z.number().int(),
  targetType: z.string(),
  targetId: z.string(),
  action: z.string(),
  actor: z.string(),
  keyId: z.string().nullable(),
  reason: z.string(),
  before: changedFields.describe("The fields that changed, as they were. Null on creation."),
  after: changedFields.describe("The same fields, as they became."),
  timestamp: z.iso.datetime(),
});

export type AuditEvent = z.infer<typeof auditEvent>;

/** Events with their actors' names. Add a condition and an order. */
function selectAuditEvents(db: Sql) {
  return db
    .select({
      eventId: auditEvents.eventId,
      targetType: auditEvents.targetType,
      targetId: auditEvents.targetId,
      action: auditEvents.action,
      actor: sql<string>`coalesce(${actors.name}, 'erased')`,
      keyId: auditEvents.keyId,
      reason: auditEvents.reason,
      before: auditEvents.before,
      after: auditEvents.after,
      timestamp: auditEvents.occurredAt,
    })
    .from(auditEvents)
    .innerJoin(actors, eq(actors.actorId, auditEvents.actorId));
}

/** Oldest first. */
export function historyOf(db: Sql, targetId: string): Promise<AuditEvent[]> {
  return selectAuditEvents(db).where(eq(auditEvents.targetId, targetId)).orderBy(auditEvents.eventId);
}

/** The whole trail, newest first. A key that is limited to domains sees only their corrections' events. */
export function listAuditEvents(ctx: Context, page: PageRequest): Promise<Page<AuditEvent>> {
  // Padded, so that as text the ids keep their numeric order.
  const id = sql`lpad(${auditEvents.eventId}::text, 19, '0')`;
  return readPage<AuditEvent>(
    page,
    {
      time: auditEvents.occurredAt,
      id,
      positionOf: (event) => [event.timestamp, String(event.eventId).padStart(19, "0")],
      newestFirst: true,
    },
    ({ after, orderBy, limit }) =>
      selectAuditEvents(ctx.db)
        .where(and(inDomains(auditEvents.domain, ctx.caller), after))
        .orderBy(orderBy)
        .limit(limit),
  );
}
