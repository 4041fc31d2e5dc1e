import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, describe, expect, inject, test } from "vitest";
import { readConfig } from "../../src/platform/config.ts";
import { createLog } from "../../src/platform/log.ts";
import { LocalEmbedder } from "../../src/platform/models/local-embedder.ts";
import { clientFor } from "../support/client.ts";
import { startErrata } from "../support/errata.ts";
import { useScriptedEmbeddings } from "../support/scripted-embeddings.ts";
import { settle } from "../support/settle.ts";
import { copyStore } from "../support/store.ts";
import { gate, LEAVE, MEANINGS, MONEY_BACK, PATIENT, PRO, REFUND, served, VACATION } from "./fixtures.ts";

const script = useScriptedEmbeddings();
/** Kept between runs, so that the model is downloaded once. */
const MODEL_DIR = resolve(process.env.ERRATA_MODEL_DIR ?? "node_modules/.cache/errata-models");

let store;
let errata;
beforeAll(async () => {
  store = await copyStore(inject("store"));
});
afterEach(async () => {
  await errata?.stop();
  errata = undefined;
});
afterAll(() => store.remove());

/** Starts the server anew on the same store, and returns a client for `tenant`, or for a new one. */
async function restart(env, tenant?) {
  await errata?.stop();
  errata = await startErrata({ ...store.env, ERRATA_WORKERS: "on", ...PATIENT, ...env });
  return tenant ? clientFor(errata.url, tenant.apiKey) : errata.tenant();
}

const state = async () => (await clientFor(errata.url).get("/ready")).embedding;

test("the operator's model embeds what was stored while it was off, and serves until its successor can", async () => {
  let api = await restart({});
  await api.post("/v1/correct", LEAVE);
  expect([await state(), await served(api, VACATION)]).toEqual(["off", []]);

  const old = script(MEANINGS);
  api = await restart(old.env("old-key"), api);
  await settle(api);
  expect([await state(), await served(api, VACATION)]).toEqual(["ready", [LEAVE.correct]]);

  const next = script(MEANINGS.toReversed());
  const { open, opened } = gate();
  next.intercept = () => opened;
  api = await restart(next.env("new-key"), api);
  await expect.poll(() => next.requests.length).toBe(1);
  expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
  expect(old.requests.at(-1)).toMatchObject({ input: [VACATION], key: "old-key" });

  open();
  await settle(api);
  expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
  expect(next.requests.at(-1)).toMatchObject({ input: [VACATION], key: "new-key" });
});

test("a model that never answers holds a read up only for the search timeout", async () => {
  const model = script(MEANINGS);
  const api = await restart({ ...model.env(), ERRATA_EMBEDDING_TIMEOUT_MS: "600000", ERRATA_SEARCH_TIMEOUT_MS: "100" });
  await api.post("/v1/correct", { ...LEAVE, keywords: ["PTO"] });
  await settle(api);
  model.intercept = () => gate().opened;
  expect(await served(api, "Can contractors borrow PTO?")).toEqual([LEAVE.correct, "degraded"]);
});

describe("the local model", () => {
  const download = gate();
  const hub = createServer((_, reply) => download.opened.then(() => reply.writeHead(404).end()));
  let available;
  beforeAll(async () => {
    await once(hub.listen(0, "127.0.0.1"), "listening");
    const config = readConfig({ ERRATA_MODEL_DIR: MODEL_DIR, HF_ENDPOINT: process.env.HF_ENDPOINT });
    const embedder = new LocalEmbedder(config, createLog("silent"));
    await embedder.load(new AbortController().signal);
    available = embedder.state === "ready";
    embedder.close();
  }, 300_000);
  afterAll(() => void hub.close().closeAllConnections());

  async function requireModel({ skip }) {
    if (available) return;
    const hubUrl = process.env.HF_ENDPOINT ?? "https://huggingface.co";
    const file = `${hubUrl}/Xenova/all-MiniLM-L6-v2/resolve/main/config.json`;
    const downloads = await fetch(file).then(
      ({ ok }) => ok,
      () => false,
    );
    skip(!downloads && process.env.CI !== "true", "the model cannot be downloaded here");
    expect.fail("The local model did not load.");
  }

  test("keeps jobs pending while it loads, fails them if it cannot, and catches up when it can", async (context) => {
    const modelDir = mkdtempSync(join(inject("store").scratch, "models-"));
    const HF_ENDPOINT = `http://127.0.0.1:${hub.address().port}`;
    const api = await restart({ ERRATA_EMBEDDING: "local", ERRATA_MODEL_DIR: join(modelDir, "here"), HF_ENDPOINT });
    await api.post("/v1/correct", { ...REFUND, keywords: ["chargeback"] });
    expect([await state(), await served(api, MONEY_BACK)]).toEqual(["loading", ["degraded"]]);
    expect(await api.get("/v1/jobs/summary")).toEqual({ pending: 1, failed: 0 });

    download.open();
    await expect.poll(() => api.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 1 });
    expect([await state(), await served(api, "Can contractors get a chargeback?")]).toEqual([
      "failed",
      [REFUND.correct, "degraded"],
    ]);

    await requireModel(context);
    symlinkSync(MODEL_DIR, join(modelDir, "link"), "junction");
    renameSync(join(modelDir, "link"), join(modelDir, "here"));
    // By now its tries are far apart.
    await expect.poll(() => served(api, MONEY_BACK), { timeout: 150_000 }).toEqual([REFUND.correct]);
    await expect.poll(() => api.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 0 });
  }, 240_000);

  test("tells rewordings from look-alikes, outlives a crash, and serves on while it is replaced", async (context) => {
    await requireModel(context);
    let api = await restart({ ERRATA_EMBEDDING: "local", ERRATA_MODEL_DIR: MODEL_DIR });
    const chinese = { wrong: "退货期限是7天", correct: "退货期限是30天" };
    for (const correction of [LEAVE, REFUND, PRO, chinese]) await api.post("/v1/correct", correction);
    await settle(api);
    expect(await served(api, "How many days off per year am I entitled to?")).toEqual([LEAVE.correct]);
    for (const query of ["How much sick leave do I get?", "what does the basic plan cost", "明天的天气是什么？"]) {
      expect(await served(api, query), query).toEqual([]);
    }

    const cli = ["dist/src/cli/main.js", "--url", errata.url, "--key", api.apiKey];
    const { stdout } = await promisify(execFile)(process.execPath, [...cli, "eval", "examples/evaluation.json"]);
    expect(Number(stdout.match(/^found +([\d.]+)%/m)[1])).toBeGreaterThan(60);
    expect(Number(stdout.match(/^falseServes +([\d.]+)%/m)[1])).toBeLessThanOrEqual(10);
    expect(stdout).toMatch(/Not found, queries\[\d+\]: .+\n +Expected.+Suggested threshold: 0\.\d/s);

    process.kill(errata.logLines.map((line) => JSON.parse(line)).find((line) => line.modelPid).modelPid, "SIGKILL");
    await expect.poll(state).toBe("failed");
    await expect.poll(() => served(api, MONEY_BACK)).toEqual([REFUND.correct]);

    const next = script(MEANINGS);
    next.intercept = () => ({ status: 503 });
    api = await restart({ ...next.env(), ERRATA_MODEL_DIR: MODEL_DIR }, api);
    expect(await served(api, MONEY_BACK)).toEqual([REFUND.correct]);
  });

  test("answers a query before the backlog that was there first", async (context) => {
    await requireModel(context);
    const embedder = new LocalEmbedder(readConfig({ ERRATA_MODEL_DIR: MODEL_DIR }), createLog("silent"));
    context.onTestFinished(() => embedder.close());
    const { signal } = new AbortController();
    await embedder.load(signal);
    const order = [];
    const embed = (urgency) => embedder.embed(["Some text"], urgency, signal).then(() => order.push(urgency));
    await Promise.all(["backlog", "backlog", "backlog", "query"].map(embed));
    expect(order).toEqual(["backlog", "query", "backlog", "backlog"]);
  });
});
