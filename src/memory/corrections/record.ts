import { z } from "zod";
import { EXPECTATIONS, KINDS, REVIEW_REASONS, STALENESS, STATUSES } from "../../../drizzle/schema/corrections.ts";
import { role } from "../../core/keys/roles.ts";
import { type Correction, hasExpired } from "./correction.ts";
import { standing, standingAt } from "./standing.ts";

export const status = z.enum(STATUSES);
export const staleness = z.enum(STALENESS);

const time = z.iso.datetime();

/** A correction as clients see it: MemoSprout's twenty fields, then Errata's. */
export const correctionRecord = z
  .object({
    correctionId: z.string(),
    version: z.int(),
    revision: z
      .int()
      .describe("Raised by every change that a reviewer should see. Send it with a decision or an edit."),
    status: status.describe("Only an active correction is served or blocks."),
    domain: z.string(),
    trigger: z.object({ keywords: z.array(z.string()), entities: z.array(z.string()) }),
    wrongPattern: z.string().describe("Empty for a fact or a rule that has none."),
    correctAnswer: z.string(),
    explanation: z.string(),
    sourceRef: z.string(),
    submittedBy: z.string(),
    submittedAt: time,
    validatedBy: z.string().nullable(),
    validatedAt: time.nullable(),
    deprecatedAt: time.nullable(),
    deprecatedReason: z.string().nullable(),
    confirmCount: z.int().describe("How often it was submitted again."),
    sourceHash: z.string().nullable(),
    expiresAt: time.nullable(),
    lastValidatedAt: time.nullable(),
    staleness,
    question: z.string().nullable(),
    kind: z.enum(KINDS),
    always: z.boolean().describe("A rule that is served with every request."),
    when: z.record(z.string(), z.array(z.string())).nullable().describe("Who it applies to. Null: everyone."),
    effectiveAt: time.nullable(),
    standing: standing
      .nullable()
      .describe("Whether an active one is served now. `overridden`: an offer or a successor has its place."),
    inheritedWrong: z.array(z.string()).describe("Texts of the corrections that it replaced. These block too."),
    aliases: z.array(z.string()).describe("Search terms that a model proposed."),
    replacedBy: z.string().nullable(),
    reviewReason: z.enum(REVIEW_REASONS).nullable().describe("Why it is up for review, where its status does not say."),
    falseBlockCount: z.int().describe("How many of its blocks apps have reported as wrong."),
    submittedRole: role,
  })
  .meta({ id: "Correction" });

export type CorrectionRecord = z.infer<typeof correctionRecord>;

/** Leaves out `subject`: a served record reaches other end users' requests. */
export function toRecord(correction: Correction): CorrectionRecord {
  return toRecordAt(correction, new Date().toISOString());
}

/** The same, with its dates judged at a given moment. */
export function toRecordAt(correction: Correction, moment: string): CorrectionRecord {
  const lapsed = correction.status === "active" && hasExpired(correction, moment);
  return {
    correctionId: correction.correctionId,
    version: correction.version,
    revision: correction.reviewRevision,
    status: correction.status,
    domain: correction.domain,
    trigger: { keywords: correction.keywords, entities: correction.entities },
    wrongPattern: correction.wrongPattern,
    correctAnswer: correction.correctAnswer,
    explanation: correction.explanation,
    sourceRef: correction.sourceRef,
    submittedBy: correction.submittedBy,
    submittedAt: correction.submittedAt,
    validatedBy: correction.validatedBy,
    validatedAt: correction.validatedAt,
    deprecatedAt: correction.deprecatedAt,
    deprecatedReason: correction.deprecatedReason,
    confirmCount: correction.confirmCount,
    sourceHash: correction.sourceHash,
    expiresAt: correction.expiresAt,
    lastValidatedAt: correction.lastValidatedAt,
    staleness: lapsed ? "expired" : correction.staleness,
    question: correction.question,
    kind: correction.kind,
    always: correction.always,
    when: correction.audience,
    effectiveAt: correction.effectiveAt,
    standing: standingAt(correction, moment),
    inheritedWrong: correction.inheritedWrong,
    aliases: correction.aliases,
    replacedBy: correction.replacedBy,
    reviewReason: correction.reviewReason,
    falseBlockCount: correction.falseBlockCount,
    submittedRole: correction.submittedRole,
  };
}

/** No part of a correction's record, since it may hold one end user's words and a record reaches others. */
export const exampleRecord = z
  .object({
    exampleId: z.string(),
    answer: z.string(),
    query: z.string().nullable(),
    expect: z.enum(EXPECTATIONS),
    subject: z.string().nullable(),
    addedAt: time,
  })
  .meta({ id: "Example" });
