import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, inject, onTestFinished, test } from "vitest";
import { spawnServer } from "../support/child-server.ts";
import { clientFor } from "../support/client.ts";
import { onServer } from "../support/errata.ts";
import { activeIds, checkLeave, correctLeave, leave } from "../support/leave.ts";
import { copyStore } from "../support/store.ts";

const API_KEY = "admin-key-for-tests";

async function newStore() {
  const store = await copyStore(inject("store"));
  onTestFinished(store.remove);
  return store.env;
}

async function start(env) {
  const server = spawnServer(env);
  return { ...server, api: clientFor(await server.listening(), env.ERRATA_API_KEY) };
}

test("the first start shows a key that works, and every acknowledged write survives kill -9", async () => {
  const env = await newStore();
  const first = await start(env);
  const [, apiKey] = /export ERRATA_API_KEY=(\S+)/.exec(first.output.stdout);
  const api = clientFor(first.api.url, apiKey);

  const acknowledged = [];
  // Several writers, so that the signal finds writes under way.
  const writers = [..."abcd"].map(async (writer) => {
    for (let i = 0; i < 30; i++) {
      const reply = await api.send("POST", "/v1/correct", leave(12, 15, { domain: writer + i })).catch(() => {});
      if (!reply) return;
      expect(reply.status).toBe(201);
      if (acknowledged.push(reply.body.correctionId) === 20) await first.stop("SIGKILL");
    }
  });
  await Promise.all(writers);
  expect(await first.exitCode).toBeNull();
  expect(first.output.stderr).not.toContain(apiKey);

  const second = await start(env);
  expect(second.output.stdout).not.toContain("export ERRATA_API_KEY");
  const again = clientFor(second.api.url, apiKey);
  const stored = await activeIds(again);
  expect(stored).toEqual(expect.arrayContaining(acknowledged));
  const { events } = await again.get("/v1/audit");
  const audited = events.filter(({ targetType }) => targetType === "correction").map(({ targetId }) => targetId);
  expect(audited.sort()).toEqual(stored.sort());
  expect((await checkLeave(again, 12)).ok).toBe(false);
});

test("SIGTERM lets a request under way finish, and writes the outcomes still in memory", async () => {
  const env = { ...(await newStore()), ERRATA_API_KEY: API_KEY, ERRATA_WORKERS: "on" };
  const { api, stop, output } = await start(env);
  await correctLeave(api, 12, 15);

  // The server's "100 Continue" shows that it has the request, whose body then waits until it has stopped listening.
  const underWay = request(`${api.url}/v1/check`, {
    method: "POST",
    headers: { "x-api-key": API_KEY, expect: "100-continue" },
  });
  await once(underWay, "continue");
  const exitCode = stop("SIGTERM");
  await expect.poll(() => api.get("/health").catch(() => "closed")).toBe("closed");
  const [reply] = await once(underWay.end(JSON.stringify({ answer: leave(12, 15).wrong })), "response");
  expect(await json(reply)).toMatchObject({ ok: false });
  expect(await exitCode).toBe(0);

  const log = output.stderr.trim().split("\n");
  expect(log.map((line) => JSON.parse(line).msg).at(-1)).toBe("stopped");
  expect(await (await start(env)).api.get("/v1/report")).toMatchObject({ totalChecks: 1, blocksTriggered: 1 });
});

test.skipIf(onServer)("a second process on one embedded folder is refused, and the first goes on", async () => {
  const env = { ...(await newStore()), ERRATA_API_KEY: API_KEY };
  const { api } = await start(env);
  const second = spawnServer(env);
  expect(await second.exitCode).toBe(1);
  expect(second.output.stderr).toContain(`${env.ERRATA_DATA_DIR} is already in use`);
  expect(await correctLeave(api, 12, 15)).toMatchObject({ status: "active" });
});

test("bad settings stop the start, each named and without a stack trace", async () => {
  const { exitCode, output } = spawnServer({ PORT: "http", ERRATA_RATE_LIMIT: "many" });
  expect(await exitCode).toBe(1);
  expect(output.stderr).toMatch(/^PORT: .+\nERRATA_RATE_LIMIT: .+\n$/);
});
