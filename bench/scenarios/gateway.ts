import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { packagePath } from "../../src/platform/package.ts";
import type { Fact } from "../corpus.ts";
import type { Figure } from "../figure.ts";
import type { ServerProcess } from "../server-process.ts";
import { callApi, type Stage } from "../stage.ts";

const CORRECTIONS = 10_000;
const ROUNDS = 9;
const WARM_UP_ROUNDS = 2;
const FIRST_TOKEN_MS = 300;
const TOKEN_MS = 20;
const MOST_PERCENT_SLOWER = 10;
const POLL_MS = 500;
const GIVE_UP_MS = 1_200_000;
const KEY = "key-for-the-gateway-benchmark";

const QUESTION = "How do I bake sourdough bread at home?";
/** It has numbers and everyday words that corrections also have, as a real answer would. */
const ANSWER =
  "Feed the starter the night before. In the morning, mix 500 grams of flour with 350 of water, and rest it for " +
  "30 minutes. Add the starter and salt, then fold the dough 4 times.\n\n- Shape it, cover it and chill it overnight.\n" +
  "- Bake it in a hot pot for 45 minutes.\n\nLet the loaf cool before you slice it. It keeps for 5 days.";

interface Timing {
  firstToken: number;
  total: number;
}

/** A streamed answer that touches no correction, from a scripted model directly and through the gateway, in turns. */
export default async function gateway(stage: Stage): Promise<Figure[]> {
  const { apiKey, facts } = await stage.tenantWith(CORRECTIONS);
  const model = createServer((incoming, outgoing) => incoming.resume().once("end", () => speak(outgoing)));
  await once(model.listen(0, "127.0.0.1"), "listening");
  try {
    const modelUrl = `http://127.0.0.1:${(model.address() as AddressInfo).port}`;
    const llm = {
      ERRATA_LLM_PROVIDER: "openai-compatible",
      ERRATA_LLM_BASE_URL: `${modelUrl}/v1`,
      ERRATA_LLM_MODEL: "scripted",
    };
    const lexical = await stage.startErrata(llm);
    const byWords = await compare("no embeddings", modelUrl, lexical.url, apiKey);
    await lexical.stop();

    const standard = await startWithVectors(stage, llm, facts);
    return [...byWords, ...(await compare("local embeddings", modelUrl, standard.url, KEY))];
  } finally {
    model.close().closeAllConnections();
  }
}

/** On a store of its own, or it would embed the other scenarios' tenants too. */
async function startWithVectors(stage: Stage, env: NodeJS.ProcessEnv, facts: Fact[]): Promise<ServerProcess> {
  const server = await stage.startErrata({
    ...env,
    DATABASE_URL: "",
    ERRATA_DATA_DIR: "gateway-store",
    ERRATA_EMBEDDING: "local",
    ERRATA_MODEL_DIR: resolve(process.env.ERRATA_MODEL_DIR ?? packagePath("node_modules/.cache/errata-models")),
    HF_ENDPOINT: process.env.HF_ENDPOINT,
    ERRATA_API_KEY: KEY,
  });
  const body = facts.map(({ row }) => JSON.stringify({ ...row, status: "active" })).join("\n");
  await callApi(server, KEY, "/v1/import", { body, type: "application/x-ndjson" });
  const giveUpAt = performance.now() + GIVE_UP_MS;
  for (;;) {
    const { pending, failed } = await callApi<{ pending: number; failed: number }>(server, KEY, "/v1/jobs/summary");
    if (failed > 0 || performance.now() > giveUpAt) throw new Error("The corrections were not embedded.");
    if (pending === 0) break;
    await sleep(POLL_MS);
  }
  // The first query loads the vectors, and the gateway would not say if one went without them.
  const asked = { body: JSON.stringify({ query: QUESTION }) };
  while ((await callApi<{ degraded?: boolean }>(server, KEY, "/v1/context", asked)).degraded) {
    if (performance.now() > giveUpAt) throw new Error("Queries go without their vectors.");
    await sleep(POLL_MS);
  }
  return server;
}

async function compare(setup: string, modelUrl: string, errataUrl: string, apiKey: string): Promise<Figure[]> {
  const rounds: { direct: Timing; guarded: Timing }[] = [];
  while (rounds.length < WARM_UP_ROUNDS + ROUNDS) {
    // A new one each time, so that no cache can spare its embedding.
    const question = `${QUESTION} We are ${rounds.length + 2}.`;
    rounds.push({ direct: await time(modelUrl, "", question), guarded: await time(errataUrl, apiKey, question) });
  }

  const measured = rounds.slice(WARM_UP_ROUNDS);
  const figuresOf = (name: string, part: keyof Timing): Figure[] => [
    { name: `${name}: direct`, values: measured.map(({ direct }) => direct[part]), unit: "ms" },
    { name: `${name}: through the gateway`, values: measured.map(({ guarded }) => guarded[part]), unit: "ms" },
    {
      name: `${name}: growth`,
      values: measured.map(({ direct, guarded }) => 100 * (guarded[part] / direct[part] - 1)),
      unit: "%",
      atMost: MOST_PERCENT_SLOWER,
    },
  ];
  return [...figuresOf(`${setup}, time to first token`, "firstToken"), ...figuresOf(`${setup}, total time`, "total")];
}

async function speak(outgoing: ServerResponse): Promise<void> {
  const send = (delta: object, finish_reason: string | null = null) =>
    outgoing.write(`data: ${JSON.stringify({ id: "scripted", choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
  const start = performance.now();
  outgoing.writeHead(200, { "content-type": "text/event-stream" });
  for (const [i, [content]] of [...ANSWER.matchAll(/\s*(?:\w+|\S)/g)].entries()) {
    await sleep(start + FIRST_TOKEN_MS + i * TOKEN_MS - performance.now());
    send({ content });
  }
  send({}, "stop");
  outgoing.end("data: [DONE]\n\n");
}

async function time(url: string, apiKey: string, question: string): Promise<Timing> {
  const start = performance.now();
  const response = await fetch(`${url}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${apiKey}` },
    body: JSON.stringify({ model: "scripted", stream: true, messages: [{ role: "user", content: question }] }),
  });
  let [text, firstToken] = ["", 0];
  const parser = createParser({
    onEvent({ data }) {
      if (data !== "[DONE]") text += JSON.parse(data).choices?.[0]?.delta.content ?? "";
      if (text) firstToken ||= performance.now() - start;
    },
  });
  for await (const part of response.body?.pipeThrough(new TextDecoderStream()) ?? []) parser.feed(part);
  if (text !== ANSWER) throw new Error(`${url} answered ${response.status} with another text: ${text}`);
  return { firstToken, total: performance.now() - start };
}
