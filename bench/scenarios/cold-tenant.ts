import { Chance } from "../chance.ts";
import type { Figure } from "../figure.ts";
import type { Pace } from "../load.ts";
import type { Stage } from "../stage.ts";
import { LEAST_PERCENT_RIGHT, requireLoaded, runTraffic } from "../traffic.ts";

const ROUNDS = 3;
const WARM_UP_REQUESTS = 6000;
const PER_SECOND = 500;
const SECONDS_BEFORE = 5;
/** The traffic stops when the cold tenant is answered, or else after this long. */
const MOST_SECONDS = 60;

/** One tenant's steady checks, before and while the same process loads another of 100,000 corrections. */
export default async function coldTenant(stage: Stage): Promise<Figure[]> {
  const chance = new Chance("cold tenant");
  const [busy, cold] = [await stage.tenantWith(10_000), await stage.tenantWith(100_000)];
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const server = await stage.startErrata();
    const check = (requests: number, pace: Pace) => runTraffic(server, busy, "/check", { chance, requests, pace });
    await check(WARM_UP_REQUESTS, 16);
    const before = await check(PER_SECOND * SECONDS_BEFORE, { perSecond: PER_SECOND });

    const answered = new AbortController();
    const traffic = check(PER_SECOND * MOST_SECONDS, { perSecond: PER_SECOND, signal: answered.signal });
    const startedAt = performance.now();
    await requireLoaded(server, cold).finally(() => answered.abort());
    rounds.push({ seconds: (performance.now() - startedAt) / 1000, before, during: await traffic });
    await server.stop();
  }

  return [
    { name: "first request", values: rounds.map(({ seconds }) => seconds), unit: "s" },
    { name: "another tenant's p99 before", values: rounds.map(({ before }) => before.p99Ms), unit: "ms" },
    { name: "its p99 meanwhile", values: rounds.map(({ during }) => during.p99Ms), unit: "ms" },
    {
      name: "growth",
      values: rounds.map(({ before, during }) => during.p99Ms / before.p99Ms),
      unit: "times",
      atMost: 3,
    },
    {
      name: "its right replies meanwhile",
      values: rounds.map(({ during }) => during.percentRight),
      unit: "%",
      atLeast: LEAST_PERCENT_RIGHT,
    },
  ];
}
