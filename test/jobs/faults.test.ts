import { fork, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { Redis } from "ioredis";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { enqueue } from "../../src/core/jobs/outbox.ts";
import { onServer, useErrata } from "../support/errata.ts";
import { settle } from "../support/settle.ts";

// These stop and wipe Redis, so they start one of their own.
const canRunRedis = !spawnSync("redis-server", ["--version"]).error;

describe.runIf(onServer && canRunRedis)("on real Redis, every job is done exactly once when", () => {
  const errata = useErrata();
  const children = new Set();
  let port;
  let redis;
  let admin;

  function track(child) {
    children.add(child);
    return child.once("exit", () => children.delete(child));
  }

  async function end(child, signal) {
    child.kill(signal);
    return (await once(child, "exit"))[0];
  }

  async function command(...words) {
    const client = new Redis(port, "127.0.0.1", { retryStrategy: () => 50, maxRetriesPerRequest: 200 }).on(
      "error",
      () => {},
    );
    return client.call(...words).finally(() => client.disconnect());
  }

  async function startRedis() {
    redis = track(
      spawn("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", ""], { cwd: tmpdir(), stdio: "ignore" }),
    );
    await command("ping");
  }

  async function startWorker(more = {}) {
    const env = {
      ...errata.env,
      REDIS_URL: `redis://127.0.0.1:${port}`,
      ERRATA_JOB_LEASE_SECONDS: "4",
      ERRATA_LOG_LEVEL: "error",
      ERRATA_EMBEDDING: "off",
      ERRATA_VERIFIER: "off",
      ...more,
    };
    const worker = track(fork(new URL("counting-worker.ts", import.meta.url), { env, execArgv: ["--import", "tsx"] }));
    await once(worker, "message");
    return worker;
  }

  const targets = Array.from({ length: 60 }, (_, n) => `job-${String(n).padStart(2, "0")}`);
  const askForAll = () => enqueue(errata.runtime.database.forTenant(admin.tenantId).db, "fetch-source", targets);
  const inStatus = async (status) => (await admin.get(`/v1/jobs?status=${status}`)).jobs.length;

  async function expectEachDoneOnce() {
    await settle(admin);
    const ran = "select target_id from audit_events where tenant_id = $1 and action = 'ran' order by 1";
    expect((await errata.sql(ran, admin.tenantId)).map((row) => row.target_id)).toEqual(targets);
    expect((await admin.get("/v1/jobs/summary")).failed).toBe(0);
  }

  beforeEach(async () => {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    port = probe.address().port;
    await once(probe.close(), "close");
    await startRedis();
    admin = await errata.tenant();
  });
  afterEach(() => Promise.all([...children].map((child) => end(child, "SIGKILL"))));

  test("Redis is down while they are asked for, and comes back empty", async () => {
    await Promise.all([startWorker(), startWorker()]);
    await end(redis, "SIGKILL");
    await askForAll();
    await expect.poll(() => inStatus("queued")).toBeGreaterThan(0);
    expect((await admin.get("/v1/jobs/summary")).pending).toBe(targets.length);
    await startRedis();
    await expectEachDoneOnce();
  });

  test("Redis is flushed again and again while they run", async () => {
    await Promise.all([
      startWorker({ ERRATA_WORKER_CONCURRENCY: "1" }),
      startWorker({ ERRATA_WORKER_CONCURRENCY: "1" }),
    ]);
    await askForAll();
    for (const left of [55, 40, 20]) {
      await expect.poll(async () => (await admin.get("/v1/jobs/summary")).pending, { interval: 5 }).toBeLessThan(left);
      await command("flushall");
    }
    await expectEachDoneOnce();
  });

  test("a worker is killed mid-job", async () => {
    const doomed = await startWorker({ HANG: "1" });
    await askForAll();
    await expect.poll(() => inStatus("running")).toBeGreaterThan(0);
    await end(doomed, "SIGKILL");
    await startWorker();
    await expectEachDoneOnce();
  });

  test("a worker starts before Redis does, and another stops cleanly without it", async () => {
    await end(redis, "SIGKILL");
    const [, leaving] = await Promise.all([startWorker(), startWorker()]);
    await askForAll();
    expect(await end(leaving, "SIGTERM")).toBe(0);
    await startRedis();
    await expectEachDoneOnce();
  });
});
