import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, now, textList } from "./columns.ts";
import { ROLES, tenantId, tenantIsolation } from "./tenancy.ts";

export const STATUSES = ["suggested", "validated", "active", "quarantined", "deprecated"] as const;
export const STALENESS = ["fresh", "source_changed", "conflict", "expired"] as const;
/** Why a correction wants a reviewer's look. Only `erasure` is ever said of one that is out of service. */
export const REVIEW_REASONS = ["rival", "judge_doubt", "false_block", "erasure"] as const;

/** A fact says what is so, with or without a wrong text. A rule says what not to say. */
export const KINDS = ["fact", "rule"] as const;

/** For each attribute of a request, the values of which it must have one. */
export type Audience = Record<string, string[]>;

/** A rival that outranks a correction, with the time and the audience for which it does. */
export interface Override {
  correctionId: string;
  effectiveAt: string | null;
  expiresAt: string | null;
  audience: Audience | null;
}

export const EXPECTATIONS = ["block", "pass"] as const;

/** What a correction says, as two short statements that stand alone. */
export interface StoredClaim {
  subject: string;
  wrong: string;
  right: string;
  madeBy: "verifier" | "reviewer";
}

/** An answer that a correction must block, or must let pass. */
export interface Example {
  exampleId: string;
  answer: string;
  query: string | null;
  expect: (typeof EXPECTATIONS)[number];
  /** The end user whose words it holds. */
  subject: string | null;
  addedAt: string;
}

export const corrections = pgTable(
  "corrections",
  {
    tenantId: tenantId(),
    correctionId: text().notNull(),
    /** The tenant's revision at this row's last change. */
    revision: bigint({ mode: "number" }).notNull(),
    /** A hash of what makes two submissions the same correction. */
    fingerprint: text().notNull(),
    version: integer().notNull(),
    /** The API's `revision`: it counts the changes that a reviewer should have seen before deciding. */
    reviewRevision: integer().notNull().default(1),
    status: text({ enum: STATUSES }).notNull(),
    staleness: text({ enum: STALENESS }).notNull(),
    reviewReason: text({ enum: REVIEW_REASONS }),
    domain: text().notNull(),
    kind: text({ enum: KINDS }).notNull().default("fact"),
    /** A rule that is served with every request. */
    always: boolean().notNull().default(false),
    /** The API's `when`. Null: it is for everyone. */
    audience: jsonb().$type<Audience>(),
    question: text(),
    /** Empty: there is none. */
    wrongPattern: text().notNull(),
    correctAnswer: text().notNull(),
    /** Null: the claim is derived from the texts, by their words. */
    claim: jsonb().$type<StoredClaim>(),
    /** In the row, so that they reach every replica's index with its revision. Oldest first. */
    examples: jsonb().$type<Example[]>().notNull().default([]),
    inheritedWrong: textList(),
    keywords: textList(),
    entities: textList(),
    aliases: textList(),
    /** Digests of the missed questions that it answers. */
    phrasings: textList(),
    explanation: text().notNull(),
    sourceRef: text().notNull(),
    sourceHash: text(),
    effectiveAt: instant(),
    expiresAt: instant(),
    replacedBy: text(),
    /** Decided on write and kept in the row, so that a read need only compare dates and attributes. */
    overriddenBy: jsonb().$type<Override[]>().notNull().default([]),
    /** The next start or end that a sweep must record, other than its own expiry. */
    changesAt: instant(),
    confirmCount: integer().notNull(),
    falseBlockCount: integer().notNull().default(0),
    subject: text(),
    submittedBy: text().notNull(),
    /** The highest role that has stood behind the correction's details. */
    submittedRole: text({ enum: ROLES }).notNull(),
    submittedAt: instant().notNull(),
    validatedBy: text(),
    validatedAt: instant(),
    lastValidatedAt: instant(),
    deprecatedAt: instant(),
    deprecatedReason: text(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.correctionId] }),
    index("corrections_by_revision").on(table.tenantId, table.revision, table.correctionId),
    index("corrections_by_fingerprint").on(table.tenantId, table.fingerprint),
    index("corrections_by_age").on(table.tenantId, table.submittedAt, table.correctionId),
    index("corrections_by_status").on(table.tenantId, table.status, table.submittedAt),
    // A ref can be too long for an index, and md5 is the one digest that the planner uses under row-level security.
    index("corrections_by_source").on(table.tenantId, sql`md5(source_ref)`),
    // Their digests are not those of their sources' URLs.
    index("corrections_citing_fragments").on(table.tenantId).where(sql`strpos(source_ref, '#') > 0`),
    index("corrections_by_subject").on(table.tenantId, table.subject).where(sql`subject is not null`),
    index("corrections_by_expiry")
      .on(table.tenantId, table.expiresAt)
      .where(sql`expires_at is not null and status = 'active'`),
    index("corrections_by_next_change").on(table.tenantId, table.changesAt).where(sql`changes_at is not null`),
    index("corrections_always_served").on(table.tenantId, table.domain).where(sql`always`),
    tenantIsolation(),
  ],
);

export const FEEDBACK_STATUSES = ["pending", "acknowledged", "converted", "dismissed"] as const;

export const feedback = pgTable(
  "feedback",
  {
    tenantId: tenantId(),
    feedbackId: text().notNull(),
    domain: text().notNull(),
    topic: text().notNull(),
    /** The topic with its letter case folded by us, since `lower()` depends on the database's locale. */
    topicKey: text().notNull(),
    message: text().notNull(),
    role: text({ enum: ROLES }).notNull(),
    subject: text(),
    submittedBy: text().notNull(),
    submittedAt: instant().notNull().default(now),
    status: text({ enum: FEEDBACK_STATUSES }).notNull().default("pending"),
    convertedCorrectionId: text(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.feedbackId] }),
    index("feedback_by_status").on(table.tenantId, table.status, table.submittedAt),
    index("feedback_by_subject").on(table.tenantId, table.subject).where(sql`subject is not null`),
    tenantIsolation(),
  ],
);
