import { ErrataError } from "./error.ts";
import { readReply } from "./reply.ts";
import type { HttpRequest } from "./request.ts";

/** Doubles with each retry: soon enough to reach another replica while a person waits for the answer. */
const FIRST_BACKOFF_MS = 200;
const MAX_BACKOFF_MS = 5000;
/** The longest that a timer can hold. A longer one would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** The system's codes for a connection that was never made, so that the server cannot have seen the request. */
const NEVER_CONNECTED = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);

export interface Delivery {
  fetch: typeof fetch;
  timeoutMs: number;
  retries: number;
  /** Whether it is harmless for the server to get the request twice. */
  repeatable: boolean;
  signal: AbortSignal | undefined;
}

/** Sends a request until it is answered, a retry would be unsafe or useless, or its time is up. */
export async function deliver(request: HttpRequest, delivery: Delivery): Promise<unknown> {
  const { timeoutMs, retries, repeatable } = delivery;
  const deadline = performance.now() + timeoutMs;
  const timeout = new AbortController();
  const timer = setTimeout(
    () => timeout.abort(new ErrataError("timeout", `${request.url.origin} did not answer within ${timeoutMs} ms.`)),
    Math.min(timeoutMs, MAX_TIMER_MS),
  );
  const signal = delivery.signal ? AbortSignal.any([delivery.signal, timeout.signal]) : timeout.signal;

  try {
    for (let retry = 0; ; retry++) {
      try {
        return await sendOnce(delivery.fetch, request, signal);
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof ErrataError) || retry >= retries || !mayRetry(error, repeatable)) throw error;
        const waitMs = (error.retryAfterSeconds ?? 0) * 1000 + backoffMs(retry);
        if (performance.now() + waitMs >= deadline) throw error;
        await pause(waitMs, signal);
      }
    }
  } finally {
    clearTimeout(timer);
  }
}

async function sendOnce(send: typeof fetch, { url, ...init }: HttpRequest, signal: AbortSignal): Promise<unknown> {
  try {
    // Following a redirect would turn a POST into a GET, or take its body to another host.
    return await readReply(await send(url, { ...init, signal, redirect: "manual" }), url.origin);
  } catch (error) {
    if (error instanceof ErrataError) throw error;
    // Node's fetch says only "fetch failed", and keeps the reason in `cause`.
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    const reason = systemCode(cause) ?? (cause instanceof Error ? cause.message : String(cause));
    throw new ErrataError("unreachable", `Cannot reach Errata at ${url.origin} (${reason}).`, { cause });
  }
}

function mayRetry(error: ErrataError, repeatable: boolean): boolean {
  const nothingWasDone = error.status === 429 || NEVER_CONNECTED.has(systemCode(error.cause) ?? "");
  return nothingWasDone || (repeatable && (error.isOutage || error.retryAfterSeconds !== undefined));
}

function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Partly random, so that clients that failed together do not come back together. */
function backoffMs(retry: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** retry, MAX_BACKOFF_MS) * (0.5 + Math.random() / 2);
}

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal.addEventListener("abort", end);
  });
}
