import { setMaxListeners } from "node:events";
import { setTimeout as sleep, setImmediate as yieldToRequests } from "node:timers/promises";
import { relayJobs, startScheduled, type Ticket } from "../src/core/jobs/relay.ts";
import type { Runtime } from "../src/flows/runtime.ts";
import { HANDLERS } from "./catalogue.ts";
import type { Handler } from "./handler.ts";
import { runJob } from "./run-job.ts";

/** How long a new job waits, at most, on an idle system. */
const POLL_MS = 250;
const POLL_AFTER_FAILURE_MS = 2000;
/** At shutdown jobs are told to stop at once. One that does not is left to its lease after this long. */
const STOP_WAIT_MS = 5000;

export interface Workers {
  close(): Promise<void>;
}

/** Starts the relay, which moves jobs from the outbox to BullMQ, and a BullMQ worker, which runs them. */
export async function startWorkers(runtime: Runtime, handlers: readonly Handler[] = HANDLERS): Promise<Workers> {
  const { database, config, log } = runtime;
  const kinds = handlers.map((handler) => handler.kind);
  const stopping = new AbortController();
  setMaxListeners(config.workerConcurrency + 1, stopping.signal);
  const running = new Set<Promise<void>>();
  let nap = new AbortController();

  const queue = await runtime.openQueue<Ticket>(async (ticket) => {
    // The embedded store answers without I/O, so a run of jobs would keep out requests, timers and a model's messages.
    await yieldToRequests();
    if (stopping.signal.aborted) return;
    const job = runJob(runtime, handlers, ticket, stopping.signal).catch((error: unknown) =>
      log.warn({ error, ...ticket }, "a job's state was not saved, so it will be offered again"),
    );
    running.add(job);
    await job;
    running.delete(job);
    // Its lane has room again.
    nap.abort();
  });

  async function relayUntilStopped(): Promise<void> {
    while (!stopping.signal.aborted) {
      nap = new AbortController();
      let pause = POLL_MS;
      try {
        await startScheduled(database);
        await relayJobs(database, queue, kinds, config.jobLeaseSeconds / 6);
      } catch (error) {
        log.warn({ error }, "jobs were not relayed, and stay in the outbox");
        pause = POLL_AFTER_FAILURE_MS;
      }
      await sleep(pause, undefined, { signal: nap.signal }).catch(() => {});
    }
  }
  const relay = relayUntilStopped();

  return {
    async close() {
      stopping.abort();
      nap.abort();
      await Promise.race([Promise.all([relay, ...running]), sleep(STOP_WAIT_MS, undefined, { ref: false })]);
      await queue.close();
    },
  };
}
