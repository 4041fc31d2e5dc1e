import { sql } from "drizzle-orm";
import { bigint, index, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, now, textList } from "./columns.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

/** Receipts. None says whom it was for. */
export const erasures = pgTable(
  "erasures",
  {
    tenantId: tenantId(),
    erasureId: text().notNull(),
    erasedAt: instant().notNull().default(now),
    /** Null until the erasure ends, which only its own transaction sees. The audit trail can be redacted only then. */
    rows: jsonb().$type<Record<string, number>>(),
    keptCorrectionIds: textList(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.erasureId] }),
    index("erasures_by_age").on(table.tenantId, table.erasedAt),
    index("erasures_under_way").on(table.tenantId).where(sql`rows is null`),
    tenantIsolation(),
  ],
);

/** Who was erased lately, so that what a process still holds of them is not written afterwards. */
export const erasedSubjects = pgTable(
  "erased_subjects",
  {
    tenantId: tenantId(),
    digest: text().notNull(),
    /** A request that saw a lower revision of the tenant began before the erasure. */
    revision: bigint({ mode: "number" }).notNull(),
    expiresAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenantId, table.digest] }), tenantIsolation()],
);
