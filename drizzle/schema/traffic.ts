import { sql } from "drizzle-orm";
import { bigint, boolean, index, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { instant, now } from "./columns.ts";
import { OUTCOME_KINDS } from "./outcomes.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

/** Queries and checked answers. They live apart from outcomes, so that forgetting them is a plain delete. */
export const trafficTexts = pgTable(
  "traffic_texts",
  {
    tenantId: tenantId(),
    occurredAt: instant().notNull(),
    textId: bigint({ mode: "number" }).generatedAlwaysAsIdentity(),
    /** Retention counts from here, so that imported history is not gone on arrival. */
    storedAt: instant().notNull().default(now),
    requestId: uuid(),
    kind: text({ enum: OUTCOME_KINDS }).notNull(),
    app: text().notNull(),
    /** Empty when the request named none, or several. It then covered `keyDomains`. */
    domain: text().notNull(),
    /** Null: every domain. */
    keyDomains: text().array(),
    /** Null: the request gave none. */
    attributes: jsonb().$type<Record<string, string[]>>(),
    query: text(),
    /** Null for a query. */
    answer: text(),
    /** More was judged than is kept: the rest of a long text, or the turns that a follow-up leans on. */
    partial: boolean().notNull().default(false),
    subject: text(),
    /** A reviewer has dealt with this miss. */
    resolved: boolean().notNull().default(false),
    /** The correction that answered it, which has its phrasing and may have keywords from it. */
    convertedCorrectionId: text(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.occurredAt, table.textId] }),
    index("traffic_texts_by_domain").on(table.tenantId, table.domain, table.occurredAt, table.textId),
    index("traffic_texts_missed").on(table.tenantId, table.occurredAt).where(sql`kind = 'miss'`),
    index("traffic_texts_by_subject").on(table.tenantId, table.subject).where(sql`subject is not null`),
    tenantIsolation(),
  ],
);

/** What a client's later request needs of an earlier one, encrypted with a secret that only the client has. */
export const sealedTexts = pgTable(
  "sealed_texts",
  {
    tenantId: tenantId(),
    digest: text().notNull(),
    sealed: text().notNull(),
    subject: text(),
    expiresAt: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.digest] }),
    index("sealed_texts_by_expiry").on(table.tenantId, table.expiresAt),
    index("sealed_texts_by_subject").on(table.tenantId, table.subject).where(sql`subject is not null`),
    tenantIsolation(),
  ],
);

/** Blocks that an app has reported as wrong. A check is known by its time and its request. */
export const falseBlocks = pgTable(
  "false_blocks",
  {
    tenantId: tenantId(),
    correctionId: text().notNull(),
    checkedAt: instant().notNull(),
    requestId: uuid().notNull(),
    reportedAt: instant().notNull().default(now),
    app: text().notNull(),
    domain: text().notNull(),
    /** Here and not in the audit trail, since an end user may have written it. */
    reason: text().notNull(),
    subject: text(),
    /** When a reviewer dealt with it. */
    settledAt: instant(),
  },
  (table) => [
    primaryKey({
      name: "false_blocks_pk",
      columns: [table.tenantId, table.correctionId, table.checkedAt, table.requestId],
    }),
    tenantIsolation(),
  ],
);
