import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { z } from "zod";
import { INGEST_STATUSES, INGEST_STEPS, ingests } from "../../../../drizzle/schema/ingests.ts";
import { jobs } from "../../../../drizzle/schema/jobs.ts";
import type { Sql } from "../../../platform/database/database.ts";

/** More would not be read. */
const MAX_WARNINGS = 100;

const { original, ...withoutUpload } = getTableColumns(ingests);

/** All of an ingest that is cheap to read. */
export const INGEST = withoutUpload;

export type Ingest = Omit<typeof ingests.$inferSelect, "original">;

export const ingestRecord = z.object({
  ingestId: z.string(),
  vaultId: z.string(),
  status: z
    .enum(INGEST_STATUSES)
    .describe("`rejected` is said of the source. `drafted` stays, whatever the draft's fate."),
  draftId: z.string().optional(),
  reason: z.string().optional().describe("Why it was rejected, or failed."),
  step: z.enum(INGEST_STEPS).describe("The one that is under way, or at which it ended."),
  parts: z.int().describe("How many parts the source is read in. 0 until it has been validated."),
  partsDone: z.int(),
  warnings: z.array(z.string()),
  origin: z.enum(ingests.origin.enumValues).describe("A refresh is started by a change in the source."),
  ref: z.string().describe("The tracked source, as `PUT /sources` names it."),
  url: z.string().nullable(),
  title: z.string().nullable(),
  subject: z.string().nullable(),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
});

export const itsJob = and(eq(jobs.kind, "ingest-source"), eq(jobs.targetId, ingests.ingestId));

/** An ingest whose job has been given up is still marked as running, so that a retry of the job resumes it. */
export const isUnderWay = sql`${ingests.status} = 'running'
  and exists (select from ${jobs} where ${itsJob} and ${jobs.status} <> 'failed')`;

export const identified = ({ ingestId }: Pick<Ingest, "ingestId">) => eq(ingests.ingestId, ingestId);

/**
 * Locks an ingest if it is still where a step found it. If not, it has been deleted or erased, or a second run has
 * finished that step, and this run's work must be dropped.
 */
export async function lockUnmoved(tx: Sql, ingest: Ingest): Promise<boolean> {
  const [now] = await tx.select(INGEST).from(ingests).where(identified(ingest)).for("update");
  return now?.status === "running" && positionOf(now) === positionOf(ingest);
}

/** Validation is shown as a step, but is saved together with the extraction. */
const positionOf = ({ step, partsDone }: Ingest) => `${step === "validate" ? "extract" : step} ${partsDone}`;

export function withWarnings({ warnings }: Pick<Ingest, "warnings">, more: readonly string[]): string[] {
  const all = [...new Set([...warnings, ...more])];
  return all.length > MAX_WARNINGS ? [...all.slice(0, MAX_WARNINGS), "There are more warnings than these."] : all;
}

/** The step that the next part starts with, after `partsDone` of them. */
export function stepAfter(ingest: Pick<Ingest, "writer" | "skipTuning" | "parts">, partsDone: number): Ingest["step"] {
  if (ingest.writer !== "model" || partsDone >= ingest.parts) return "draft";
  return ingest.skipTuning ? "write" : "plan";
}
