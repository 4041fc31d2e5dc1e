import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type postgres from "postgres";
import { packagePath } from "../../src/platform/package.ts";
import { type Cluster, JOBS_PER_WORKER, PLACES } from "./cluster.ts";
import type { Ledger } from "./ledger.ts";
import type { Outside } from "./outside.ts";
import type { Replica } from "./replica.ts";
import { until } from "./until.ts";

export const LOCAL_SERVERS = packagePath("scripts/local-servers.sh");

const STORIES_THAT_SHOW_LIFE = 4;

export interface Drill {
  cluster: Cluster;
  outside: Outside;
  ledger: Ledger;
  /** A superuser's connection, which sees every tenant. */
  sql: postgres.Sql;
}

export interface Fault {
  name: string;
  /** Whether a request may fail meanwhile. Even then, it may only lose its connection or get a 503. */
  mayFailRequests?: true;
  /** Waits for a moment that hurts, strikes, and ends the fault as a supervisor would. Rounds count from 0. */
  strike(drill: Drill, round: number): Promise<void>;
}

const toServers = (action: string) => promisify(execFile)(LOCAL_SERVERS, ["--do", action]);

function untilStoriesAreTold(ledger: Ledger): Promise<unknown> {
  const wanted = ledger.storiesTold + STORIES_THAT_SHOW_LIFE;
  return until("users' stories went on", () => ledger.storiesTold >= wanted);
}

/** Users get on, and every job that was asked for by now has ended. */
export async function untilRecovered({ cluster, ledger, sql }: Drill): Promise<void> {
  const healedAt = new Date();
  for (const replica of cluster.replicas) {
    const isReady = async () => (await replica.send({ method: "GET", path: "/ready" }))?.status === 200;
    await until(`${replica.process.name} was ready`, isReady);
  }
  await untilStoriesAreTold(ledger);
  // A job for a whole tenant is asked for again and again, so its row may never go while the load lasts.
  await until("the jobs from before had ended", async () => {
    const left = await sql`select from jobs where created_at < ${healedAt} and target_id <> '' limit 1`;
    return left.length === 0;
  });
}

/** All four processes at once, on a database with no tables and no roles. */
export async function startTogether({ cluster, sql }: Drill): Promise<void> {
  await Promise.all(PLACES.flatMap((place) => [cluster.startReplica(place), cluster.startWorker(place)]));
  const outputs = () => cluster.replicas.map(({ process }) => process.output);
  await until("both replicas had printed their welcome", () => outputs().every((text) => text.includes("running at")));
  const keysShown = outputs().filter((text) => /export ERRATA_API_KEY=\w/.test(text)).length;
  if (keysShown !== 1) throw new Error(`${keysShown} processes showed a first key.`);
  const repeated = await sql`select from drizzle.__drizzle_migrations group by created_at having count(*) > 1`;
  if (repeated.length > 0) throw new Error(`${repeated.length} migrations ran more than once.`);
}

export const FAULTS: Fault[] = [
  {
    name: "roll a restart of every process",
    async strike({ cluster }) {
      for (const place of PLACES) {
        const replica = cluster.replicas[place] as Replica;
        await until("a write was under way", () => replica.writesUnderWay > 0);
        await Promise.all([
          replica.process.stop().then(() => cluster.startReplica(place)),
          cluster.workers[place]?.stop().then(() => cluster.startWorker(place)),
        ]);
      }
    },
  },
  {
    name: "kill -9 an API process between a change and its audit event",
    mayFailRequests: true,
    async strike({ cluster, sql }) {
      // A worker that is stuck first holds its tenant's lock, so that no request gets as far. It is let go.
      const victim = await until("an API process's write was stuck half done", () =>
        sql.begin(async (tx) => {
          await tx`lock table audit_events in exclusive mode`;
          const stuck = await until("a write was stuck half done", async () => {
            const waiting = await sql`
              select application_name from pg_locks join pg_stat_activity using (pid)
              where relation = 'audit_events'::regclass and not granted`;
            return waiting.length > 0 ? waiting : undefined;
          });
          const found = cluster.replicas.find(({ process }) =>
            stuck.some((row) => row.application_name === process.name),
          );
          await found?.process.kill();
          return found;
        }),
      );
      await cluster.startReplica(cluster.replicas.indexOf(victim));
    },
  },
  {
    name: "kill -9 a worker in the middle of a job",
    async strike({ cluster, outside }) {
      const place = await outside.silencing(["judge"], async () => {
        const { apiKey } = await until("a worker was waiting for the judge", () => [...outside.held][0]);
        const place = cluster.workers.findIndex((worker) => worker.name === apiKey);
        await cluster.workers[place]?.kill();
        return place;
      });
      await cluster.startWorker(place);
    },
  },
  {
    name: "restart Postgres",
    mayFailRequests: true,
    async strike({ ledger, outside }, round) {
      const before = ledger.failures.length;
      // A delivery is made and cannot be recorded, which is when a webhook hears twice.
      await outside.silencing(["webhook"], async () => {
        await until("a webhook was being delivered", () => outside.held.size > 0);
        await toServers(round % 2 === 0 ? "crash_postgres" : "stop_postgres");
      });
      await until("a request got 503", () => ledger.failures.slice(before).some(({ status }) => status === 503));
      await toServers("start_postgres");
    },
  },
  {
    name: "stop Redis, and start it empty",
    async strike({ ledger }) {
      await toServers("stop_redis");
      await untilStoriesAreTold(ledger);
      await toServers("start_redis");
    },
  },
  {
    name: "flush Redis while jobs wait in it",
    strike: ({ outside, sql }) =>
      outside.silencing(["webhook"], async () => {
        await until("the workers were full, and more jobs were queued", async () => {
          if (outside.held.size < JOBS_PER_WORKER * PLACES.length) return false;
          return (await sql`select from jobs where status = 'queued' limit 1`).length > 0;
        });
        await toServers("flush_redis");
      }),
  },
  {
    name: "hang the model endpoint",
    strike: ({ ledger, outside }) =>
      outside.silencing(["judge", "chat", "embedder"], async () => {
        const before = ledger.degradedReads;
        await until("a read was answered without the model", () => ledger.degradedReads > before);
        await until("a job gave up on the model", () => outside.abandoned.some((party) => party !== "embedder"));
      }),
  },
];
