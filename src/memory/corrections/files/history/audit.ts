import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { actors, auditEvents } from "../../../../../drizzle/schema/audit.ts";
import { recordAudit } from "../../../../core/audit/record.ts";
import type { Context } from "../../../../core/context.ts";
import { subject } from "../../../../core/subjects.ts";
import { anyOf } from "../../../../platform/database/bulk.ts";
import { instant, optional, requiredText } from "../../../../platform/text.ts";
import { audience } from "../../audience.ts";
import type { Correction } from "../../correction.ts";
import { correctionId, note, personName } from "../../fields.ts";
import type { ChangeSet } from "../../lifecycle/change-set.ts";
import { COLUMNS, FIELDS, type Field } from "../columns.ts";
import { pastMoment } from "./moment.ts";

/** Names stay out of events, so that blanking an actor is enough to erase them. */
const UNAUDITED: readonly Field[] = ["correctionId", "subject", "submittedBy", "validatedBy"];

export const overrides = z.array(
  z.strictObject({
    correctionId,
    effectiveAt: instant.nullable(),
    expiresAt: instant.nullable(),
    audience: audience.nullable(),
  }),
);

const audited: Record<string, z.ZodType> = {
  ...Object.fromEntries(
    FIELDS.filter((field) => !UNAUDITED.includes(field)).map((field) => [field, COLUMNS[field].schema.nullish()]),
  ),
  overriddenBy: overrides.nullish(),
};

export const changedFields = z.object(audited);

/** MemoSprout's five fields, then Errata's. */
export const auditItem = z.object({
  correctionId,
  action: requiredText(50),
  actor: optional(personName),
  reason: optional(note),
  timestamp: pastMoment,
  subject: optional(subject),
  before: optional(changedFields),
  after: optional(changedFields),
});

export type AuditItem = z.output<typeof auditItem>;

/** A correction's past arrives once, together with the correction. Returns how many events were stored. */
export async function importAudit(
  changes: ChangeSet,
  items: readonly AuditItem[],
  added: ReadonlySet<string>,
): Promise<number> {
  const events = items
    .filter((item) => added.has(item.correctionId))
    .sort((a, b) => Number(a.timestamp > b.timestamp) - Number(a.timestamp < b.timestamp))
    .map(({ correctionId, action, actor = "unknown", subject, reason, before, after, timestamp }) => ({
      targetType: "correction" as const,
      targetId: correctionId,
      domain: changes.byId(correctionId)?.domain,
      actor: { name: actor, subject },
      occurredAt: timestamp,
      ...{ action, reason, before, after },
    }));
  await recordAudit(changes.tx, changes.caller, events);
  return events.length;
}

export async function exportAudit(ctx: Context, corrections: readonly Correction[]): Promise<object[]> {
  const ids = corrections.map((correction) => correction.correctionId);
  const events = await ctx.db
    .select({
      correctionId: auditEvents.targetId,
      action: auditEvents.action,
      actor: sql<string>`coalesce(${actors.name}, 'erased')`,
      reason: auditEvents.reason,
      timestamp: auditEvents.occurredAt,
      subject: actors.subject,
      before: auditEvents.before,
      after: auditEvents.after,
    })
    .from(auditEvents)
    .innerJoin(actors, eq(actors.actorId, auditEvents.actorId))
    .where(anyOf(auditEvents.targetId, ids))
    .orderBy(auditEvents.eventId);
  // A creation's `after` is the whole record, which its file and the later changes already give.
  return events.map(({ subject, before, after, ...event }) => ({
    ...event,
    ...(subject && { subject }),
    ...(before && after && { before, after }),
  }));
}
