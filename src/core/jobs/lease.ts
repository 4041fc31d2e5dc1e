import { and, eq, sql } from "drizzle-orm";
import { jobs } from "../../../drizzle/schema/jobs.ts";
import type { Sql } from "../../platform/database/database.ts";

export type Job = typeof jobs.$inferSelect;

const inSeconds = (seconds: number) => sql`now() + make_interval(secs => ${seconds})`;

/** A run that was taken for lost, and handed to another worker, no longer matches. */
const stillHeld = (job: Job) => and(eq(jobs.jobId, job.jobId), eq(jobs.run, job.run), eq(jobs.status, "running"));

/** However often BullMQ delivers a job, only one worker gets it here. */
export async function claim(db: Sql, jobId: string, leaseSeconds: number): Promise<Job | undefined> {
  const [job] = await db
    .update(jobs)
    .set({
      status: "running",
      run: sql`${jobs.run} + 1`,
      attempts: sql`${jobs.attempts} + 1`,
      dueAt: inSeconds(leaseSeconds),
    })
    .where(and(eq(jobs.jobId, jobId), eq(jobs.status, "queued")))
    .returning();
  return job;
}

/** False if the job has been cancelled or taken over. */
export async function renew(db: Sql, job: Job, leaseSeconds: number): Promise<boolean> {
  const held = await db
    .update(jobs)
    .set({ dueAt: inSeconds(leaseSeconds) })
    .where(stillHeld(job))
    .returning();
  return held.length > 0;
}

export async function complete(db: Sql, job: Job): Promise<void> {
  const done = await db
    .delete(jobs)
    .where(and(stillHeld(job), eq(jobs.attempts, job.attempts)))
    .returning();
  // It was asked for again while it ran.
  if (done.length === 0) await release(db, job);
}

/** Puts a job at the back of its lane, or off for a while, with no attempt counted against it. */
export async function release(db: Sql, job: Job, delaySeconds = 0): Promise<void> {
  await db
    .update(jobs)
    .set({ status: "waiting", attempts: 0, lastError: null, dueAt: inSeconds(delaySeconds) })
    .where(stillHeld(job));
}

/** Without a delay there is no retry, and the job stays listed as failed. */
export async function fail(db: Sql, job: Job, lastError: string, delaySeconds: number | undefined): Promise<void> {
  const status = delaySeconds === undefined ? "failed" : "waiting";
  const failed = await db
    .update(jobs)
    .set({ status, lastError, dueAt: inSeconds(delaySeconds ?? 0) })
    .where(and(stillHeld(job), eq(jobs.attempts, job.attempts)))
    .returning();
  if (failed.length === 0) await release(db, job);
}
