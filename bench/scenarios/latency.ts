import { Chance } from "../chance.ts";
import type { Figure } from "../figure.ts";
import type { Round } from "../load.ts";
import type { Stage } from "../stage.ts";
import { LEAST_PERCENT_RIGHT, ROUTES, runTraffic } from "../traffic.ts";

const ROUNDS = 5;
const REQUESTS = 200;
const WARM_UP = { requests: 2000, pace: 16 };

/** One request at a time, to a small tenant and a large one. Each has its own process, and so its own heap. */
export default async function latency(stage: Stage): Promise<Figure[]> {
  const chance = new Chance("latency");
  const serve = async (size: number) => ({ tenant: await stage.tenantWith(size), server: await stage.startErrata() });
  const [small, large] = [await serve(1000), await serve(100_000)];

  const figures: Figure[] = [];
  for (const route of ROUTES) {
    const run = ({ server, tenant }: typeof small, load = { requests: REQUESTS, pace: 1 }) =>
      runTraffic(server, tenant, route, { chance, ...load });
    await run(small, WARM_UP);
    await run(large, WARM_UP);
    const rounds: { small: Round; large: Round }[] = [];
    while (rounds.length < ROUNDS) rounds.push({ small: await run(small), large: await run(large) });

    figures.push(
      { name: `${route}: median at 1,000`, values: rounds.map((round) => round.small.medianMs), unit: "ms" },
      { name: `${route}: median at 100,000`, values: rounds.map((round) => round.large.medianMs), unit: "ms" },
      {
        name: `${route}: growth`,
        values: rounds.map((round) => round.large.medianMs / round.small.medianMs),
        unit: "times",
        atMost: 2,
      },
      {
        name: `${route}: right replies, the worse of the two`,
        values: rounds.map((round) => Math.min(round.small.percentRight, round.large.percentRight)),
        unit: "%",
        atLeast: LEAST_PERCENT_RIGHT,
      },
    );
  }
  return figures;
}
