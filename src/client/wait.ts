import type { CallOptions } from "./connection.ts";
import { ErrataError } from "./error.ts";
import { pause } from "./transport.ts";

/** A model takes minutes over a long source. */
const DEFAULT_WAIT_MS = 600_000;
/** Doubles with each look, so that short work is seen at once and long work costs few requests. */
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;

export interface WaitOptions {
  /** For the whole wait. Default: 600,000. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Reads the state of background work until it is done. */
export async function waitFor<State>(
  work: string,
  read: (options: CallOptions) => Promise<State>,
  isDone: (state: State) => boolean,
  { timeoutMs = DEFAULT_WAIT_MS, signal = new AbortController().signal }: WaitOptions = {},
): Promise<State> {
  const deadline = performance.now() + timeoutMs;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    const state = await read({ signal });
    if (isDone(state)) return state;
    const left = deadline - performance.now();
    if (left <= 0) throw new ErrataError("timeout", `${work} did not end within ${timeoutMs} ms, and goes on.`);
    await pause(Math.min(pauseMs, left), signal);
  }
}
