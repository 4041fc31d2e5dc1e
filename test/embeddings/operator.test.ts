import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, describe, expect, inject, test } from "vitest";
import { clientFor } from "../support/client.ts";
import { startErrata } from "../support/errata.ts";
import { MODEL_DIR } from "../support/models.ts";
import { useScriptedEmbeddings } from "../support/scripted-embeddings.ts";
import { settle } from "../support/settle.ts";
import { copyStore } from "../support/store.ts";
import { gate, LEAVE, MEANINGS, MONEY_BACK, PATIENT, PRO, REFUND, served, VACATION } from "./fixtures.ts";

const script = useScriptedEmbeddings();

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
  beforeAll(() => once(hub.listen(0, "127.0.0.1"), "listening"));
  afterAll(() => void hub.close().closeAllConnections());

  test("keeps jobs pending while it loads, fails them if it cannot, and catches up when it can", async () => {
    const modelDir = mkdtempSync(join(inject("store").scratch, "models-"));
    symlinkSync(mkdtempSync(join(modelDir, "empty-")), join(modelDir, "here"), "junction");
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

    symlinkSync(MODEL_DIR, join(modelDir, "link"), "junction");
    renameSync(join(modelDir, "link"), join(modelDir, "here"));
    // By now its tries are far apart.
    await expect.poll(() => served(api, MONEY_BACK), { timeout: 150_000 }).toEqual([REFUND.correct]);
    await expect.poll(() => api.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 0 });
  }, 240_000);

  test("tells rewordings from look-alikes, outlives a crash, and serves on while it is replaced", async () => {
    let api = await restart({ ERRATA_EMBEDDING: "local", ERRATA_MODEL_DIR: MODEL_DIR });
    const chinese = { wrong: "退货期限是7天", correct: "退货期限是30天" };
    for (const correction of [LEAVE, REFUND, PRO, chinese]) await api.post("/v1/correct", correction);
    await settle(api);
    expect((await served(api, "How many days off per year am I entitled to?"))[0]).toBe(LEAVE.correct);
    for (const query of ["Where is the canteen?", "what does the basic plan cost", "明天的天气是什么？"]) {
      expect(await served(api, query), query).toEqual([]);
    }

    const cli = ["dist/src/cli/main.js", "--url", errata.url, "--key", api.apiKey];
    const { stdout } = await promisify(execFile)(process.execPath, [...cli, "eval", "examples/evaluation.json"]);
    expect(Number(stdout.match(/^found +([\d.]+)%/m)[1])).toBeGreaterThan(85);
    expect(Number(stdout.match(/^falseServes +([\d.]+)%/m)[1])).toBeLessThanOrEqual(50);
    expect(stdout).toMatch(/Not found, queries\[\d+\]: .+\n +Expected.+Suggested threshold: 0\.\d/s);

    process.kill(errata.logLines.map((line) => JSON.parse(line)).find((line) => line.modelPid).modelPid, "SIGKILL");
    await expect.poll(state).toBe("failed");
    await expect.poll(state).toBe("ready");
    expect((await served(api, MONEY_BACK))[0]).toBe(REFUND.correct);

    const next = script(MEANINGS);
    next.intercept = () => ({ status: 503 });
    api = await restart({ ...next.env(), ERRATA_MODEL_DIR: MODEL_DIR }, api);
    expect((await served(api, MONEY_BACK))[0]).toBe(REFUND.correct);
  });
});
