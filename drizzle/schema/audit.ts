import { bigint, index, jsonb, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { instant, now } from "./columns.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

/** Names live apart from the events, so that a person can be erased while history stays. */
export const actors = pgTable(
  "actors",
  {
    tenantId: tenantId(),
    actorId: uuid().notNull().defaultRandom(),
    name: text(),
    subject: text().notNull().default(""),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.actorId] }),
    unique("actors_by_name").on(table.tenantId, table.subject, table.name),
    tenantIsolation(),
  ],
);

export const auditEvents = pgTable(
  "audit_events",
  {
    tenantId: tenantId(),
    eventId: bigint({ mode: "number" }).generatedAlwaysAsIdentity(),
    occurredAt: instant().notNull().default(now),
    targetType: text().notNull(),
    targetId: text().notNull(),
    action: text().notNull(),
    domain: text(),
    keyId: text(),
    actorId: uuid().notNull(),
    reason: text().notNull().default(""),
    before: jsonb().$type<Record<string, unknown>>(),
    after: jsonb().$type<Record<string, unknown>>(),
    revision: bigint({ mode: "number" }),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.eventId] }),
    index("audit_events_by_target").on(table.tenantId, table.targetId, table.eventId),
    index("audit_events_by_actor").on(table.tenantId, table.actorId),
    index("audit_events_by_time").on(table.tenantId, table.occurredAt),
    tenantIsolation(),
  ],
);
