import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  index,
  integer,
  jsonb,
  pgPolicy,
  pgRole,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { instant, now } from "./columns.ts";

/** Requests and jobs run as this role, which sees one tenant's rows. */
export const tenantRole = pgRole("errata_tenant").existing();
/** The few lookups that cross tenants run as this role, which only a table's own policy lets through. */
export const systemRole = pgRole("errata_system").existing();

// After a transaction ends, its local setting reads as '' rather than null.
export const currentTenant = sql`nullif(current_setting('errata.tenant_id', true), '')::uuid`;

export const tenantIsolation = () =>
  pgPolicy("tenant_isolation", { to: tenantRole, using: sql`tenant_id = ${currentTenant}` });

/** A row belongs to the tenant that inserted it and goes when that tenant does. */
export const tenantId = () =>
  uuid()
    .notNull()
    .default(currentTenant)
    .references(() => tenants.tenantId, { onDelete: "cascade" });

export const tenants = pgTable(
  "tenants",
  {
    tenantId: uuid().primaryKey().default(currentTenant),
    name: text().notNull(),
    suspended: boolean().notNull().default(false),
    rateLimitPerMinute: integer(),
    maxCorrections: integer(),
    maxModelTokensPerDay: bigint({ mode: "number" }),
    settings: jsonb().$type<object>().notNull().default({}),
    revision: bigint({ mode: "number" }).notNull().default(0),
    createdAt: instant().notNull().default(now),
  },
  () => [tenantIsolation(), pgPolicy("operator", { to: systemRole, using: sql`true` })],
);

export const ROLES = ["customer", "agent", "admin"] as const;

export const apiKeys = pgTable(
  "api_keys",
  {
    tenantId: tenantId(),
    keyId: text().notNull(),
    keyHash: text().notNull().unique("api_keys_by_hash"),
    app: text().notNull(),
    role: text({ enum: ROLES }).notNull(),
    domains: text().array(),
    rateLimitPerMinute: integer(),
    createdAt: instant().notNull().default(now),
    expiresAt: instant(),
    revokedAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.keyId] }),
    tenantIsolation(),
    pgPolicy("key_lookup", { to: systemRole, for: "select", using: sql`true` }),
  ],
);

/** How much of a minute's budget, a key's or the whole tenant's, the API processes have leased. */
export const rateWindows = pgTable(
  "rate_windows",
  {
    tenantId: tenantId(),
    bucket: text().notNull(),
    endsAt: instant().notNull(),
    leased: bigint({ mode: "number" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenantId, table.bucket] }), tenantIsolation()],
);

export const idempotentRequests = pgTable(
  "idempotent_requests",
  {
    tenantId: tenantId(),
    digest: text().notNull(),
    inputDigest: text().notNull(),
    /** The sending that may do the work. Once its hold runs out, a repeat takes over, unless it has written. */
    holder: uuid().notNull(),
    heldUntil: instant().notNull(),
    hasWritten: boolean().notNull(),
    /** Null while the work is under way. Empty once an erasure has removed it. */
    sealedReply: text(),
    /** Whose words the reply may hold. Null: nobody's. Empty: anybody's. */
    subject: text(),
    expiresAt: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.digest] }),
    index("idempotent_requests_by_expiry").on(table.tenantId, table.expiresAt),
    tenantIsolation(),
  ],
);
