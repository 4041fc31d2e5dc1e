import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { median, percentile } from "./figure.ts";
import type { ServerProcess } from "./server-process.ts";

/** Enough that a request at a steady rate waits for the server, and not for a connection. */
const STEADY_CONNECTIONS = 64;

export interface Exchange extends Partial<Pick<Target, "path" | "apiKey">> {
  body: string;
  isRight(reply: string): boolean;
}

export interface Target {
  server: ServerProcess;
  path: string;
  apiKey?: string;
}

export interface Round {
  requests: number;
  perSecond: number;
  medianMs: number;
  p99Ms: number;
  /** The server's process alone, without Postgres. Other work on the machine moves this less than the rest. */
  cpuMicroseconds: number;
  percentRight: number;
}

/** Sends as fast as the replies allow, or at a steady rate whatever they do, until `signal` aborts. */
export type Pace = number | { perSecond: number; signal?: AbortSignal };

/**
 * Posts each body once. A number as the pace is that many connections, with one request at a time on each. Replies are
 * judged after the clock stops.
 */
export async function runRound(target: Target, exchanges: readonly Exchange[], pace: Pace): Promise<Round> {
  const pool = new Pool(target.server.url, { connections: typeof pace === "number" ? pace : STEADY_CONNECTIONS });
  const replies: Buffer[] = [];
  const latencies: number[] = [];
  const send = async (exchange: Exchange, i: number) => {
    const sentAt = performance.now();
    replies[i] = await post(pool, target, exchange);
    latencies.push(performance.now() - sentAt);
  };
  if (typeof pace !== "number") await connectAll(pool);

  const cpuBefore = await target.server.cpuMicroseconds();
  const startedAt = performance.now();
  const sending = typeof pace === "number" ? flatOut(exchanges, send, pace) : steadily(exchanges, send, pace);
  await sending.finally(() => pool.destroy());
  const seconds = (performance.now() - startedAt) / 1000;
  const cpu = (await target.server.cpuMicroseconds()) - cpuBefore;

  const right = replies.filter((reply, i) => exchanges[i]?.isRight(String(reply)));
  return {
    requests: replies.length,
    perSecond: replies.length / seconds,
    medianMs: median(latencies),
    p99Ms: percentile(latencies, 99),
    cpuMicroseconds: cpu / replies.length,
    percentRight: (100 * right.length) / replies.length,
  };
}

type Send = (exchange: Exchange, i: number) => Promise<void>;

async function flatOut(exchanges: readonly Exchange[], send: Send, connections: number): Promise<void> {
  const waiting = exchanges.entries();
  const keepSending = async () => {
    for (const [i, exchange] of waiting) await send(exchange, i);
  };
  await Promise.all(Array.from({ length: connections }, keepSending));
}

/** A client that waited for replies would send nothing while the server stalls, and so hide the stall. */
async function steadily(
  exchanges: readonly Exchange[],
  send: Send,
  { perSecond, signal }: Exclude<Pace, number>,
): Promise<void> {
  const startedAt = performance.now();
  const sent: Promise<void>[] = [];
  const failures: unknown[] = [];
  for (const [i, exchange] of exchanges.entries()) {
    const wait = startedAt + (i * 1000) / perSecond - performance.now();
    if (wait > 0) await sleep(wait);
    if (signal?.aborted || failures.length > 0) break;
    sent.push(send(exchange, i).catch((error) => void failures.push(error)));
  }
  await Promise.all(sent);
  if (failures.length > 0) throw failures[0];
}

async function connectAll(pool: Pool): Promise<void> {
  const greet = async () => (await pool.request({ method: "GET", path: "/health" })).body.dump();
  await Promise.all(Array.from({ length: STEADY_CONNECTIONS }, greet));
}

/** Without streams or `fetch`, since a slow client would hold back the faster server most. */
function post(pool: Pool, target: Target, exchange: Exchange): Promise<Buffer> {
  const { body, path = target.path, apiKey = target.apiKey ?? "" } = exchange;
  const headers = { "content-type": "application/json", "x-api-key": apiKey };
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let status = 0;
    pool.dispatch(
      { method: "POST", path, headers, body },
      {
        onRequestStart: () => {},
        onResponseStart: (_, statusCode) => {
          status = statusCode;
        },
        onResponseData: (_, chunk) => void chunks.push(chunk),
        onResponseEnd: () => {
          const reply = Buffer.concat(chunks);
          if (status === 200 || status === 201) resolve(reply);
          else reject(new Error(`${path} answered ${status}: ${reply}`));
        },
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}
