import pLimit from "p-limit";
import { batches } from "../../src/platform/database/bulk.ts";
import { Chance } from "../chance.ts";
import { type Fact, generateFacts } from "../corpus.ts";
import type { Figure } from "../figure.ts";
import { type Exchange, runRound } from "../load.ts";
import { callApi, fileOf, type Stage, type Tenant } from "../stage.ts";
import { countedRequests, EXCHANGES, LEAST_PERCENT_RIGHT, ROUTES } from "../traffic.ts";

const TENANTS = 1000;
const CORRECTIONS_EACH = 25;
const REQUESTS = 12_000;
const WRITES = 600;
const CONNECTIONS = 32;
/** About half of what all the indexes take, so that tenants are pushed out and loaded again throughout. */
const INDEX_MEMORY_MB = 48;
const HEAP_MB = 256;
const CAP_MB = 512;

const fewAtOnce = pLimit(4);

/** One process that serves a thousand tenants, a few busy and most not, while their corrections change. */
export default async function manyTenants(stage: Stage): Promise<Figure[]> {
  const chance = new Chance("many tenants");
  const facts = generateFacts(TENANTS * CORRECTIONS_EACH + WRITES);
  const unwritten = facts.splice(-WRITES);
  const tenants = await seed(stage, facts);
  const server = await stage.startErrata({
    ERRATA_INDEX_MEMORY_MB: String(INDEX_MEMORY_MB),
    NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}`,
  });

  const readOf = ({ apiKey, facts }: Tenant): Exchange => {
    const route = chance.oneOf(ROUTES);
    return { ...EXCHANGES[route](chance, chance.oneOf(facts)), path: `/v1${route}`, apiKey };
  };
  const reads = Array.from({ length: REQUESTS - WRITES }, (_, i) => readOf(tenants[i] ?? chance.byRank(tenants)));
  const written = unwritten.map(({ row }) => ({ row, apiKey: chance.byRank(tenants).apiKey }));
  const writes = written.map(({ row, apiKey }) => ({
    path: "/v1/correct",
    apiKey,
    body: JSON.stringify(row),
    isRight: (reply: string) => JSON.parse(reply).status === "active",
  }));
  const target = { server, path: "/v1/check" };
  const mixed = await runRound(target, chance.shuffled([...reads, ...writes]), CONNECTIONS);

  const rechecks = written.map(({ row, apiKey }) => ({
    apiKey,
    body: JSON.stringify({ answer: row.wrong }),
    isRight: (reply: string) => !JSON.parse(reply).ok,
  }));
  const rechecked = await runRound(target, rechecks, CONNECTIONS);
  const counts = await Promise.all(tenants.map(({ apiKey }) => fewAtOnce(() => countedRequests(server, apiKey))));
  const counted = counts.reduce((sum, count) => sum + count);
  if (counted !== REQUESTS) throw new Error(`${counted} of ${REQUESTS} outcomes were recorded.`);

  return [
    { name: "requests", values: [mixed.perSecond], unit: "/s" },
    { name: "processor time each", values: [mixed.cpuMicroseconds], unit: "µs" },
    { name: "right replies", values: [mixed.percentRight], unit: "%", atLeast: LEAST_PERCENT_RIGHT },
    { name: "new corrections that then block", values: [rechecked.percentRight], unit: "%", atLeast: 100 },
    { name: "peak resident memory", values: [(await server.peakBytes()) / 2 ** 20], unit: "MB", atMost: CAP_MB },
  ];
}

async function seed(stage: Stage, all: readonly Fact[]): Promise<Tenant[]> {
  const importer = await stage.startErrata();
  const tenantWith = async (facts: Fact[]) => {
    const apiKey = await stage.createTenant(importer, "one of many");
    await callApi(importer, apiKey, "/v1/import", fileOf(facts));
    return { apiKey, facts };
  };
  const tenants = await Promise.all([...batches(all, CORRECTIONS_EACH)].map((facts) => fewAtOnce(tenantWith, facts)));
  await importer.stop();
  await stage.sql`vacuum analyze`;
  return tenants;
}
