import { index, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { instant, now } from "./columns.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

export const agents = pgTable(
  "agents",
  {
    tenantId: tenantId(),
    agentId: uuid().notNull().defaultRandom(),
    name: text().notNull(),
    /** Null: every domain. */
    domains: text().array(),
    createdAt: instant().notNull().default(now),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.agentId] }),
    unique("agents_by_name").on(table.tenantId, table.name),
    index("agents_by_age").on(table.tenantId, table.createdAt),
    tenantIsolation(),
  ],
);
