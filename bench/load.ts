import { Pool } from "undici";
import { median } from "./figure.ts";
import type { ServerProcess } from "./server-process.ts";

export interface Exchange {
  body: string;
  isRight(reply: string): boolean;
}

export interface Target {
  server: ServerProcess;
  path: string;
  apiKey?: string;
}

export interface Round {
  perSecond: number;
  medianMs: number;
  /** The server's process alone, without Postgres. Other work on the machine moves this less than the rest. */
  cpuMicroseconds: number;
  percentRight: number;
}

/** Posts each body once, with one request at a time on each connection. Replies are judged after the clock stops. */
export async function runRound(target: Target, exchanges: readonly Exchange[], connections: number): Promise<Round> {
  const pool = new Pool(target.server.url, { connections });
  const replies: Buffer[] = [];
  const latencies: number[] = [];
  const waiting = exchanges.entries();
  const keepSending = async () => {
    for (const [i, { body }] of waiting) {
      const sentAt = performance.now();
      replies[i] = await post(pool, target, body);
      latencies.push(performance.now() - sentAt);
    }
  };

  const cpuBefore = await target.server.cpuMicroseconds();
  const startedAt = performance.now();
  await Promise.all(Array.from({ length: connections }, keepSending)).finally(() => pool.destroy());
  const seconds = (performance.now() - startedAt) / 1000;
  const cpu = (await target.server.cpuMicroseconds()) - cpuBefore;

  const right = exchanges.filter((exchange, i) => exchange.isRight(String(replies[i])));
  return {
    perSecond: exchanges.length / seconds,
    medianMs: median(latencies),
    cpuMicroseconds: cpu / exchanges.length,
    percentRight: (100 * right.length) / exchanges.length,
  };
}

/** Without streams or `fetch`, since a slow client would hold back the faster server most. */
function post(pool: Pool, { path, apiKey = "" }: Target, body: string): Promise<Buffer> {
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
          if (status === 200) resolve(reply);
          else reject(new Error(`${path} answered ${status}: ${reply}`));
        },
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}
