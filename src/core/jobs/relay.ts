import { sql } from "drizzle-orm";
import type { Database } from "../../platform/database/database.ts";
import type { WorkQueue } from "../../platform/queue/queue.ts";
import { ASK_AGAIN, type JobKind } from "./outbox.ts";

/**
 * A lane is one tenant's jobs of one kind. Only this many of a lane are in BullMQ at once, so however long its
 * backlog is, another lane's job waits behind only a few.
 */
const LANE_WIDTH = 4;
const BATCH = 500;

/** What goes through BullMQ: ids only. */
export interface Ticket {
  tenantId: string;
  jobId: string;
}

/** For work that no tenant's change announces, such as what a model could not do while it was off. */
export async function askEveryTenant({ system }: Database, kind: JobKind): Promise<void> {
  await system.execute(sql`
    insert into jobs (tenant_id, kind, target_id) select tenant_id, ${kind}::text, '' from tenants order by 1 ${ASK_AGAIN}`);
}

/** Turns schedules that are due into jobs. */
export async function startScheduled({ system }: Database): Promise<void> {
  await system.execute(sql`
    with due as (
      select * from schedules where due_at <= now() order by due_at limit ${BATCH} for update skip locked
    ), repeated as (
      update schedules s set due_at = now() + make_interval(secs => due.every_seconds) from due
      where (s.tenant_id, s.kind, s.target_id) = (due.tenant_id, due.kind, due.target_id) and due.every_seconds is not null
    ), finished as (
      delete from schedules s using due
      where (s.tenant_id, s.kind, s.target_id) = (due.tenant_id, due.kind, due.target_id) and due.every_seconds is null
    )
    insert into jobs (tenant_id, kind, target_id)
    select tenant_id, kind, target_id from due order by 1, 2, 3
    ${ASK_AGAIN}`);
}

/**
 * Hands BullMQ the jobs that may start, and again those that it seems to have lost: queued but not started, as
 * after Redis was wiped, or running with no heartbeat, as after a worker was killed.
 */
export async function relayJobs(
  { system }: Database,
  queue: WorkQueue<Ticket>,
  kinds: readonly JobKind[],
  offerAgainSeconds: number,
): Promise<void> {
  const due = await system.execute<{ tenantId: string; jobId: string; run: number }>(sql`
    with recursive lanes as (
      -- Steps through the index from lane to lane, so that a backlog costs nothing to pass.
      (select tenant_id, kind from jobs order by 1, 2 limit 1)
      union all
      select following.* from lanes, lateral (
        select tenant_id, kind from jobs where (tenant_id, kind) > (lanes.tenant_id, lanes.kind) order by 1, 2 limit 1
      ) following
    ), open_lanes as (
      select lanes.* from lanes join tenants using (tenant_id)
      where not tenants.suspended and kind = any(string_to_array(${kinds.join()}, ','))
    ), due as (
      select lost.* from open_lanes lane, lateral (
        select tenant_id, job_id from jobs
        where tenant_id = lane.tenant_id and kind = lane.kind and status in ('queued', 'running') and due_at <= now()
        for update skip locked
      ) lost
      union all
      select ready.* from open_lanes lane, lateral (
        select tenant_id, job_id from jobs
        where tenant_id = lane.tenant_id and kind = lane.kind and status = 'waiting' and due_at <= now()
        order by due_at
        limit greatest(0, ${LANE_WIDTH} - (
          select count(*) from jobs
          where tenant_id = lane.tenant_id and kind = lane.kind and status in ('queued', 'running')))
        for update skip locked
      ) ready
    )
    update jobs set status = 'queued', due_at = now() + make_interval(secs => ${offerAgainSeconds})
    from due where (jobs.tenant_id, jobs.job_id) = (due.tenant_id, due.job_id)
    returning jobs.tenant_id as "tenantId", jobs.job_id as "jobId", jobs.run`);
  if (due.length === 0) return;
  await queue.offer(due.map(({ tenantId, jobId, run }) => ({ id: `${jobId}-${run}`, data: { tenantId, jobId } })));
}
