import { bigint, date, integer, pgSchema, pgTable, primaryKey, real, text, uuid } from "drizzle-orm/pg-core";
import { instant, now } from "./columns.ts";
import { OUTCOME_KINDS } from "./outcomes.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

/** Which tenant each read-only Postgres login belongs to. Deleting a row drops its role. */
export const analyticsLogins = pgTable(
  "analytics_logins",
  {
    tenantId: tenantId(),
    login: text().notNull().unique("analytics_logins_by_login"),
    createdAt: instant().notNull().default(now),
  },
  (table) => [primaryKey({ columns: [table.tenantId, table.login] }), tenantIsolation()],
);

// The views' SQL is in the migrations, since it rests on functions and policies that drizzle-kit cannot emit.
const analytics = pgSchema("analytics");
const total = () => bigint({ mode: "number" }).notNull();

// A view that has a table's name spells its columns out, or drizzle would look them up among that table's.
export const outcomesView = analytics
  .view("outcomes", {
    occurredAt: instant("occurred_at").notNull(),
    kind: text("kind", { enum: OUTCOME_KINDS }).notNull(),
    requestId: uuid("request_id"),
    rank: integer("rank").notNull(),
    app: text("app").notNull(),
    domain: text("domain"),
    correctionId: text("correction_id"),
    latencyMs: real("latency_ms"),
  })
  .existing();

export const dailyTotalsView = analytics
  .view("daily_totals", {
    day: date().notNull(),
    app: text().notNull(),
    domain: text(),
    queries: total(),
    serves: total(),
    misses: total(),
    checks: total(),
    blocks: total(),
    passes: total(),
    approvals: total(),
    deprecations: total(),
  })
  .existing();

export const dailyCorrectionsView = analytics
  .view("daily_corrections", {
    day: date().notNull(),
    correctionId: text().notNull(),
    app: text().notNull(),
    domain: text(),
    serves: total(),
    blocks: total(),
  })
  .existing();

export const correctionsView = analytics
  .view("corrections", {
    correctionId: text("correction_id").notNull(),
    domain: text("domain").notNull(),
    status: text("status").notNull(),
    staleness: text("staleness").notNull(),
    question: text("question"),
    wrongPattern: text("wrong_pattern").notNull(),
    correctAnswer: text("correct_answer").notNull(),
    sourceRef: text("source_ref").notNull(),
    submittedAt: instant("submitted_at").notNull(),
    expiresAt: instant("expires_at"),
    serves: bigint("serves", { mode: "number" }).notNull(),
    blocks: bigint("blocks", { mode: "number" }).notNull(),
    falseBlocks: bigint("false_blocks", { mode: "number" }).notNull(),
    lastUsedOn: date("last_used_on"),
  })
  .existing();

export const unusedCorrectionsView = analytics
  .view("unused_corrections", {
    correctionId: text().notNull(),
    domain: text().notNull(),
    wrongPattern: text().notNull(),
    correctAnswer: text().notNull(),
    submittedAt: instant().notNull(),
    lastUsedOn: date(),
  })
  .existing();

export const missesView = analytics
  .view("misses", {
    occurredAt: instant().notNull(),
    requestId: uuid(),
    app: text().notNull(),
    domain: text(),
    query: text().notNull(),
  })
  .existing();

export const approvalsView = analytics
  .view("approvals", {
    correctionId: text().notNull(),
    domain: text().notNull(),
    submittedAt: instant().notNull(),
    approvedAt: instant().notNull(),
    secondsToApproval: total(),
  })
  .existing();

export const sourceHealthView = analytics
  .view("source_health", {
    sourceId: text().notNull(),
    ref: text().notNull(),
    domains: text().array(),
    state: text({ enum: ["ok", "pending", "failing"] }).notNull(),
    error: text(),
    failingSince: instant(),
    lastSuccessAt: instant(),
    changedAt: instant(),
    activeCorrections: total(),
    heldCorrections: total(),
  })
  .existing();

export const modelTokensView = analytics
  .view("model_tokens", {
    day: date().notNull(),
    owner: text({ enum: ["tenant", "operator"] }).notNull(),
    model: text().notNull(),
    purpose: text().notNull(),
    calls: total(),
    inputTokens: total(),
    outputTokens: total(),
  })
  .existing();
