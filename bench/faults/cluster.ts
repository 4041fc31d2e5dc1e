import { ErrataProcess } from "./errata-process.ts";
import type { Outside } from "./outside.ts";
import { Replica } from "./replica.ts";

export const OPERATOR_KEY = "operator-key-for-the-drill";
export const PLACES = [0, 1];
export const JOBS_PER_WORKER = 4;

/** Short, so that the drill does not spend its time waiting for them. */
const TIMEOUTS = {
  ERRATA_JOB_LEASE_SECONDS: "3",
  ERRATA_SEARCH_TIMEOUT_MS: "500",
  ERRATA_JUDGE_TIMEOUT_MS: "2000",
  ERRATA_EMBEDDING_TIMEOUT_MS: "2000",
};

/** Two API processes and two workers. Nothing restarts one unless a fault does. */
export class Cluster {
  readonly replicas: Replica[] = [];
  readonly workers: ErrataProcess[] = [];
  /** Every process that was ever started. */
  readonly processes: ErrataProcess[] = [];
  readonly #databaseUrl: string;
  readonly #outside: Outside;
  readonly #folder: string;

  constructor(databaseUrl: string, outside: Outside, folder: string) {
    this.#databaseUrl = databaseUrl;
    this.#outside = outside;
    this.#folder = folder;
  }

  async startReplica(place: number): Promise<void> {
    this.replicas[place] = await Replica.of(this.#spawn("serve"));
  }

  async startWorker(place: number): Promise<void> {
    const worker = this.#spawn("worker");
    this.workers[place] = worker;
    await worker.started();
  }

  async close(): Promise<void> {
    await Promise.all(this.processes.map((process) => process.kill()));
  }

  #spawn(command: "serve" | "worker"): ErrataProcess {
    const name = `${this.processes.length + 1}-${command}`;
    const env = {
      DATABASE_URL: `${this.#databaseUrl}?application_name=${name}`,
      REDIS_URL: process.env.REDIS_URL,
      PORT: "0",
      ERRATA_OPERATOR_KEY: OPERATOR_KEY,
      ERRATA_SECRET: "secret-for-the-drill",
      ERRATA_ALLOW_PRIVATE_URLS: "1",
      ERRATA_RATE_LIMIT: "60000",
      ERRATA_WORKERS: command === "worker" ? "on" : "off",
      ERRATA_WORKER_CONCURRENCY: String(JOBS_PER_WORKER),
      ERRATA_VERIFIER: "off",
      ERRATA_EMBEDDING_BASE_URL: this.#outside.url,
      ERRATA_EMBEDDING_MODEL: "embedder",
      ERRATA_JUDGE_BASE_URL: this.#outside.url,
      ERRATA_JUDGE_MODEL: "judge",
      // By this the judge knows which worker is waiting for it.
      ERRATA_JUDGE_API_KEY: name,
      ...TIMEOUTS,
    };
    const started = new ErrataProcess(name, command, env, this.#folder);
    this.processes.push(started);
    return started;
  }
}
