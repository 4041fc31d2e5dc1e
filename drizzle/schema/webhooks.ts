import { foreignKey, index, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, now } from "./columns.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

export const EVENT_TYPES = [
  "correction.suggested",
  "correction.activated",
  "correction.quarantined",
  "source.failing",
  "crawl.failed",
  "review.overdue",
  "draft.created",
  "draft.approved",
  "draft.rejected",
] as const;

export const DELIVERY_STATUSES = ["pending", "delivered", "failed"] as const;

export interface Attempt {
  attemptedAt: string;
  durationMs: number;
  responseStatus: number | null;
  error: string | null;
}

export const webhooks = pgTable(
  "webhooks",
  {
    tenantId: tenantId(),
    webhookId: text().notNull(),
    url: text().notNull(),
    /** Null: every type, those of later releases too. */
    events: text({ enum: EVENT_TYPES }).array(),
    /** Null: every domain. */
    domains: text().array(),
    remindedAt: instant(),
    disabledAt: instant(),
    disabledReason: text(),
    createdAt: instant().notNull().default(now),
  },
  (table) => [primaryKey({ columns: [table.tenantId, table.webhookId] }), tenantIsolation()],
);

export const webhookDeliveries = pgTable(
  "webhook_deliveries",
  {
    tenantId: tenantId(),
    deliveryId: text().notNull(),
    webhookId: text().notNull(),
    type: text().notNull(),
    data: jsonb().$type<Record<string, unknown>>().notNull(),
    status: text({ enum: DELIVERY_STATUSES }).notNull().default("pending"),
    attempts: jsonb().$type<Attempt[]>().notNull().default([]),
    /** Since it was made, or last redelivered. */
    failures: integer().notNull().default(0),
    nextAttemptAt: instant().default(now),
    createdAt: instant().notNull().default(now),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.deliveryId] }),
    foreignKey({
      name: "webhook_deliveries_webhook",
      columns: [table.tenantId, table.webhookId],
      foreignColumns: [webhooks.tenantId, webhooks.webhookId],
    }).onDelete("cascade"),
    index("webhook_deliveries_by_webhook").on(table.tenantId, table.webhookId, table.createdAt),
    tenantIsolation(),
  ],
);
