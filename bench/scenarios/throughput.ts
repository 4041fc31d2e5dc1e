import { fileURLToPath } from "node:url";
import { Chance } from "../chance.ts";
import { type Figure, median } from "../figure.ts";
import { type Pace, type Round, runRound } from "../load.ts";
import type { Stage, Tenant } from "../stage.ts";
import { LEAST_PERCENT_RIGHT, ROUTES, runTraffic } from "../traffic.ts";

const CORRECTIONS = 10_000;
const ROUNDS = 5;
const HALF_LOAD_ROUNDS = 3;
const CONNECTIONS = 32;
/** Long enough that a round spans several writes of outcomes. */
const ROUND_SECONDS = 2;
const FIRST_REQUESTS = 200;
const MOST_REQUESTS = 50_000;
const WARM_UP_ROUNDS = 2;
/** Which is faster depends on the machine, so each round is compared with the better one. */
const BARE_POOL_SIZES = [2, 10];

/** `/check` and `/context` beside a bare route that selects one row. Taking turns, they meet the same noise. */
export default async function throughput(stage: Stage): Promise<Figure[]> {
  const tenant = await stage.tenantWith(CORRECTIONS);
  const errata = await stage.startErrata();
  const chance = new Chance("throughput");
  const runBare = await startBare(stage, tenant, chance);
  const runs = [true, false].flatMap((namesDomain) =>
    ROUTES.map((route) => {
      const runAt = (pace: Pace, requests: number) =>
        runTraffic(errata, tenant, route, { chance, requests, pace, namesDomain });
      return {
        name: `${route}, ${namesDomain ? "one domain" : "all domains"}`,
        run: paced((requests) => runAt(CONNECTIONS, requests)),
        runAt,
        rounds: [] as Round[],
        halfLoad: [] as Round[],
      };
    }),
  );
  const bare = { name: "bare", run: runBare, rounds: [] as Round[] };

  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    for (const { run, rounds } of [bare, ...runs]) {
      const result = await run();
      if (round >= WARM_UP_ROUNDS) rounds.push(result);
    }
  }

  for (let round = 0; round < HALF_LOAD_ROUNDS; round++) {
    for (const { runAt, rounds, halfLoad } of runs) {
      const perSecond = median(rounds.map((each) => each.perSecond)) / 2;
      halfLoad.push(await runAt({ perSecond }, Math.ceil(perSecond * ROUND_SECONDS)));
    }
  }

  const speedOf = ({ name, rounds }: typeof bare): Figure[] => [
    { name: `${name}: requests`, values: rounds.map((round) => round.perSecond), unit: "/s" },
    { name: `${name}: processor time each`, values: rounds.map((round) => round.cpuMicroseconds), unit: "µs" },
  ];
  return [
    ...speedOf(bare),
    ...runs.flatMap((each) => [
      ...speedOf(each),
      {
        name: `${each.name}: share of bare`,
        values: each.rounds.map((round, i) => (100 * round.perSecond) / (bare.rounds[i]?.perSecond ?? Number.NaN)),
        unit: "%",
        atLeast: 50,
      },
      { name: `${each.name}: median at half load`, values: each.halfLoad.map((round) => round.medianMs), unit: "ms" },
      { name: `${each.name}: p99 at half load`, values: each.halfLoad.map((round) => round.p99Ms), unit: "ms" },
      {
        name: `${each.name}: p99 over median`,
        values: each.halfLoad.map((round) => round.p99Ms / round.medianMs),
        unit: "times",
        atMost: 5,
      },
      {
        name: `${each.name}: right replies`,
        values: each.rounds.map((round) => round.percentRight),
        unit: "%",
        atLeast: LEAST_PERCENT_RIGHT,
      },
    ]),
  ];
}

async function startBare(stage: Stage, { facts }: Tenant, chance: Chance): Promise<() => Promise<Round>> {
  const rows = facts.map(({ row: { wrong, correct } }, id) => ({ id, wrong, correct }));
  await stage.sql`create table bare_rows (id integer primary key, wrong text, correct text)`;
  await stage.sql`insert into bare_rows ${stage.sql(rows)}`;
  await stage.sql`analyze bare_rows`;
  const args = ["--import", import.meta.resolve("tsx"), fileURLToPath(new URL("../bare-server.ts", import.meta.url))];
  const servers = await Promise.all(BARE_POOL_SIZES.map((size) => stage.start(args, { CONNECTIONS: String(size) })));

  const exchange = () => {
    const { id, correct } = chance.oneOf(rows);
    return { body: JSON.stringify({ id }), isRight: (reply: string) => JSON.parse(reply).correct === correct };
  };
  const runs = servers.map((server) =>
    paced((length) => runRound({ server, path: "/row" }, Array.from({ length }, exchange), CONNECTIONS)),
  );

  return async () => {
    const rounds: Round[] = [];
    for (const run of runs) rounds.push(await run());
    if (rounds.some((round) => round.percentRight < 100)) throw new Error("The bare route returned a wrong row.");
    return rounds.reduce((best, round) => (round.perSecond > best.perSecond ? round : best));
  };
}

/** Sizes each round by the speed of the last, so that a run takes about as long on any machine. */
function paced(run: (requests: number) => Promise<Round>): () => Promise<Round> {
  let requests = FIRST_REQUESTS;
  return async () => {
    const round = await run(requests);
    requests = Math.min(MOST_REQUESTS, Math.max(FIRST_REQUESTS, Math.ceil(round.perSecond * ROUND_SECONDS)));
    return round;
  };
}
