import { and, eq, gt, isNotNull, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { auditEvents } from "../../../../drizzle/schema/audit.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { correctionColumns } from "../index/tenant-index.ts";

/** An imported event may not say what it changed. Its action then tells what the correction must have been. */
const IN_SERVICE = {
  status: "active",
  staleness: "fresh",
  replacedBy: null,
  deprecatedAt: null,
  deprecatedReason: null,
};
const IMPLIED_BEFORE = {
  approved: { status: "suggested" },
  activated: { status: "validated" },
  rejected: { ...IN_SERVICE, status: "suggested" },
  quarantined: IN_SERVICE,
  deprecated: IN_SERVICE,
};

const FIELDS = Object.entries(correctionColumns).map(([field, { notNull }]) => ({
  field,
  name: toSnakeCase(field),
  required: notNull,
}));

/** The revision of the first change to a correction after a moment. Those of lower revisions are as they were then. */
export async function firstRevisionAfter(db: Sql, moment: string): Promise<number | undefined> {
  const { occurredAt, targetType, revision } = auditEvents;
  const [first] = await db
    .select({ revision })
    .from(auditEvents)
    .where(and(gt(occurredAt, moment), eq(targetType, "correction"), isNotNull(revision)))
    .orderBy(occurredAt, revision)
    .limit(1);
  return first?.revision ?? undefined;
}

/**
 * The corrections as they stood at a moment: today's, with later events undone. The result takes the table's name,
 * so a query `with` it reads the past through the same conditions. `among` narrows today's rows first.
 */
export function correctionsAsOf(db: Sql, moment: string, among: SQL = sql`true`) {
  const changed = sql`
    select past.* from corrections as today
    cross join lateral (
      -- Of several values for one name, the last is kept, which here is the earliest.
      select jsonb_object_agg(name, value order by event_id desc) as earlier
      from audit_events,
        jsonb_each(coalesce(before, ${JSON.stringify(IMPLIED_BEFORE)}::jsonb -> action)),
        jsonb_to_recordset(${JSON.stringify(FIELDS)}::jsonb) as fields (field text, name text, required boolean)
      where target_id = today.correction_id and occurred_at > ${moment}::timestamptz
        and field = key and not (required and value = 'null')
    ) as undone
    cross join lateral jsonb_populate_record(today, coalesce(earlier, '{}')) as past
    where ${among} and today.correction_id in (${changedAfter(moment)})
      -- A history that was imported may begin later than its correction did.
      and (
        select occurred_at <= ${moment}::timestamptz
          or (action not in ('created', 'imported') and today.submitted_at <= ${moment}::timestamptz)
        from audit_events where target_id = today.correction_id order by event_id limit 1
      )`;
  const unchanged = sql`
    select * from corrections as today where ${among}
      and not exists (${changedAfter(moment)} and target_id = today.correction_id)`;
  return db.$with("corrections", {}).as(sql`${unchanged} union all ${changed}`);
}

function changedAfter(moment: string): SQL {
  return sql`select target_id from audit_events where occurred_at > ${moment}::timestamptz`;
}
