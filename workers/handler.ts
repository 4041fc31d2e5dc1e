import type { JobKind } from "../src/core/jobs/outbox.ts";
import type { FullContext } from "../src/flows/runtime.ts";

export interface Run {
  targetId: string;
  /** 1 the first time. */
  attempt: number;
  /** If this run throws, the job is listed as failed. */
  isLastAttempt: boolean;
  /** Aborted at shutdown, and if the job is cancelled or taken over. */
  signal: AbortSignal;
}

/** A job that has more to do, or cannot start yet, gives up its turn and runs again. */
export interface Again {
  againInSeconds: number;
}

/**
 * A job can run twice, if a worker dies before saying that it is done, so `run` must be idempotent.
 * An `ExplainedError` that it throws is shown to the tenant; a `retryAfterSeconds` is honoured.
 */
export interface Handler {
  kind: JobKind;
  /** Seconds before each retry. */
  retryDelays?: readonly number[];
  run(ctx: FullContext, run: Run): Promise<Again | undefined> | Promise<void>;
}
