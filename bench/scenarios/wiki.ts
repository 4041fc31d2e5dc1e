import { zipSync } from "fflate";
import { Chance } from "../chance.ts";
import { type Fact, withWords } from "../corpus.ts";
import { type Figure, median } from "../figure.ts";
import type { ServerProcess } from "../server-process.ts";
import { callApi, type Stage } from "../stage.ts";

const [SMALL, LARGE] = [1000, 10_000];
const CORRECTIONS = 200;
const ROUNDS = 3;
const QUERIES = 50;
/** One page in this many states a corrected mistake, and another has a broken link. */
const FAULT_EVERY = 100;

interface Wiki {
  size: number;
  questions: { question: string; path: string }[];
  call<Reply>(route: string, body: object): Promise<Reply>;
}

/** Lint and query without a model, over two vaults of linked pages, one ten times the size of the other. */
export default async function wiki(stage: Stage): Promise<Figure[]> {
  // Tenants are shared by size, and this one must be this scenario's alone.
  const { apiKey, facts } = await stage.tenantWith(CORRECTIONS + 7);
  const server = await stage.startErrata({ ERRATA_WORKERS: "off" });
  const [small, large] = [await seed(server, apiKey, SMALL, facts), await seed(server, apiKey, LARGE, facts)];
  await stage.sql`vacuum analyze`;

  const figures: Figure[] = [];
  for (const [name, time, atMost] of [
    ["lint", timeLint, 12],
    ["query", timeQuery, 2],
  ] as const) {
    await time(small);
    const rounds: [small: number, large: number][] = [];
    while (rounds.length < ROUNDS) rounds.push([await time(small), await time(large)]);
    const over = (size: number) => `wiki ${name}: over ${size.toLocaleString("en")} pages`;
    figures.push(
      { name: over(SMALL), values: rounds.map(([each]) => each), unit: "ms" },
      { name: over(LARGE), values: rounds.map(([, each]) => each), unit: "ms" },
      { name: `wiki ${name}: growth`, values: rounds.map(([one, other]) => other / one), unit: "times", atMost },
    );
  }
  const wait = await longestWait(server, timeLint(large));
  return [...figures, { name: "wiki lint: longest wait of another request", values: [wait], unit: "ms" }];
}

async function seed(server: ServerProcess, apiKey: string, size: number, facts: Fact[]): Promise<Wiki> {
  const chance = new Chance(`wiki of ${size}`);
  const pathOf = (number: number) => `part-${number % 20}/page-${number}.md`;
  const files: Record<string, Uint8Array> = {};
  const questions: Wiki["questions"] = [];
  for (let number = 0; number < size; number++) {
    const [title, topic] = [withWords(chance, "_ _ _"), withWords(chance, "_ _ _ _")];
    const filler = Array.from({ length: 5 }, () => withWords(chance, "The _ of a _ has _ _ for each _."));
    const body = [
      `The ${topic} takes ${chance.between(2, 90)} days.`,
      ...filler,
      `See [[page-${(number + 1) % size}]] and [more](../${pathOf(chance.between(0, size - 1))}).`,
      number % FAULT_EVERY === 0 ? `\n\n${chance.oneOf(facts).row.wrong}` : "",
      number % FAULT_EVERY === 1 ? "[[missing]]" : "",
    ];
    files[pathOf(number)] = Buffer.from(`---\ntype: Topic\ntitle: ${title}\n---\n${body.join(" ")}\n`);
    if (number % (size / QUERIES) === 2) {
      questions.push({ question: `How long does the ${topic} of ${title} take?`, path: pathOf(number) });
    }
  }
  const post = <Reply>(path: string, body: object) =>
    callApi<Reply>(server, apiKey, path, { body: JSON.stringify(body) });
  const { vaultId } = await post<{ vaultId: string }>("/v1/vaults", { name: `${size} pages` });
  await callApi(server, apiKey, `/v1/vaults/${vaultId}/import`, { body: zipSync(files), type: "application/zip" });
  return { size, questions, call: (route, body) => post(`/v1/vaults/${vaultId}/${route}`, body) };
}

async function timeLint({ size, call }: Wiki): Promise<number> {
  const startedAt = performance.now();
  const { counts } = await call<{ counts: Record<"broken_link" | "corrected" | "orphan", number> }>("lint", {});
  const planted = size / FAULT_EVERY;
  if (counts.broken_link !== planted || counts.corrected < planted || counts.orphan > 0) {
    throw new Error(`Lint found ${JSON.stringify(counts)}, with ${planted} faults of each kind planted.`);
  }
  return performance.now() - startedAt;
}

async function timeQuery({ questions, call }: Wiki): Promise<number> {
  const times: number[] = [];
  for (const { question, path } of questions) {
    const startedAt = performance.now();
    const { citations } = await call<{ citations: { path: string }[] }>("query", { question });
    times.push(performance.now() - startedAt);
    if (!citations.some((each) => each.path === path)) throw new Error(`"${question}" does not cite ${path}.`);
  }
  return median(times);
}

/** The slowest of the health checks that are sent, one after another, until the work ends. */
async function longestWait({ url }: ServerProcess, work: Promise<unknown>): Promise<number> {
  let [longest, isDone] = [0, false];
  const probe = async () => {
    while (!isDone) {
      const startedAt = performance.now();
      await (await fetch(`${url}/health`)).arrayBuffer();
      longest = Math.max(longest, performance.now() - startedAt);
    }
  };
  await Promise.all([probe(), work.finally(() => (isDone = true))]);
  return longest;
}
