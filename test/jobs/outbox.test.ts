import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { cancel, enqueue, scheduleEvery, scheduleOnce } from "../../src/core/jobs/outbox.ts";
import { Refusal } from "../../src/platform/errors.ts";
import { ModelFailure } from "../../src/platform/models/failure.ts";
import { startWorkers } from "../../workers/main.ts";
import { useErrata } from "../support/errata.ts";
import { settle } from "../support/settle.ts";

// Without Redis, so that a run on a server covers the queue in Postgres too. The fault tests cover Redis.
const errata = useErrata({ REDIS_URL: "", ERRATA_JOB_LEASE_SECONDS: "3" });
const KIND = "fetch-source";

let work;
let runs;
let workers;
const handler = {
  kind: KIND,
  retryDelays: [0, 0],
  run(ctx, run) {
    runs.push(run.targetId);
    return work(ctx, run);
  },
};

beforeAll(async () => {
  workers = await startWorkers(errata.runtime, [handler]);
});
afterAll(() => workers.close());
beforeEach(() => {
  runs = [];
  work = async () => {};
});

const inTransaction = (admin, change) => errata.runtime.database.forTenant(admin.tenantId).transaction(change);
const ask = (admin, ...targets) => inTransaction(admin, (tx) => enqueue(tx, KIND, targets));

function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = () => resolve(undefined);
  });
  return { open, opened };
}

test("a job runs once, as its tenant, and only if its transaction commits", async () => {
  const admin = await errata.tenant();
  const tenants = [];
  work = async (ctx) => void tenants.push(ctx.tenant.tenantId);
  const undone = inTransaction(admin, async (tx) => {
    await enqueue(tx, KIND, ["never"]);
    throw new Error("undo");
  });
  await expect(undone).rejects.toThrow("undo");
  await ask(admin, "once", "once");
  await settle(admin);
  expect(runs).toEqual(["once"]);
  expect(tenants).toEqual([admin.tenantId]);
});

test("jobs that are always due leave the event loop its turns", async () => {
  const admin = await errata.tenant();
  const RUNS = 30;
  let turns = 0;
  const turnsSeen = [];
  work = async () => {
    turnsSeen.push(turns);
    setImmediate(() => turns++);
    return runs.length < RUNS ? { againInSeconds: 0 } : undefined;
  };
  await ask(admin, "a", "b", "c");
  await settle(admin);
  expect(new Set(turnsSeen).size).toBeGreaterThan(RUNS / 4);
});

test("asking while it runs makes it run once more, afterwards", async () => {
  const admin = await errata.tenant();
  const { open, opened } = gate();
  work = () => opened;
  await ask(admin, "a");
  await expect.poll(() => runs).toEqual(["a"]);
  await ask(admin, "a");
  await ask(admin, "a");
  expect(await admin.get("/v1/jobs/summary")).toEqual({ pending: 1, failed: 0 });
  open();
  await settle(admin);
  expect(runs).toEqual(["a", "a"]);
});

test("a job that keeps failing is retried, then listed with its cause, and can be retried by hand", async () => {
  const admin = await errata.tenant();
  work = async (_, { targetId }) => {
    throw targetId === "shown" ? new Refusal("model_failed", "The model is down.") : new Error("private detail");
  };
  await ask(admin, "hidden", "shown");
  await expect.poll(() => admin.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 2 });
  expect(runs).toHaveLength(6);
  const { jobs } = await admin.get("/v1/jobs?status=failed");
  const shown = jobs.find((job) => job.targetId === "shown");
  expect(shown).toMatchObject({ kind: KIND, attempts: 3, lastError: "The model is down." });
  expect(JSON.stringify([jobs, errata.logLines])).not.toContain("private detail");

  work = async () => {};
  await admin.post(`/v1/jobs/${shown.jobId}/retry`);
  await expect.poll(() => admin.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 1 });
  expect(await admin.post("/v1/jobs/retry")).toEqual({ retried: 1 });
  await expect.poll(() => admin.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 0 });
});

test("a job that a model's outage has failed starts over by itself, and one that failed by a bug does not", async () => {
  const admin = await errata.tenant();
  work = async (_, { targetId }) => {
    throw targetId === "outage" ? new ModelFailure("it answered 503.", 503) : new Error("bug");
  };
  await ask(admin, "bug", "outage");
  await expect.poll(() => admin.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 2 });
  work = async () => {};
  await errata.sql("update schedules set due_at = due_at - interval '5 minutes' where tenant_id = $1", admin.tenantId);
  await expect.poll(async () => (await admin.get("/v1/jobs")).jobs).toMatchObject([{ targetId: "bug" }]);
});

test("a retry waits as long as the failure asked", async () => {
  const admin = await errata.tenant();
  work = async () => {
    throw new Refusal("rate_limited", "Slow down.", { retryAfterSeconds: 3600 });
  };
  await ask(admin, "a");
  await expect.poll(async () => (await admin.get("/v1/jobs")).jobs).toMatchObject([{ status: "waiting", attempts: 1 }]);
  const [{ dueAt }] = (await admin.get("/v1/jobs")).jobs;
  expect(Date.parse(dueAt) - Date.now()).toBeGreaterThan(3_000_000);
});

test("one tenant's backlog does not hold up another's job", async () => {
  const [busy, other] = [await errata.tenant(), await errata.tenant()];
  const { open, opened } = gate();
  work = (ctx) => (ctx.tenant.tenantId === busy.tenantId ? opened : Promise.resolve());
  await ask(busy, ...Array.from({ length: 40 }, (_, n) => `backlog-${n}`));
  await expect.poll(() => runs.length).toBeGreaterThan(0);

  await ask(other, "urgent");
  await settle(other);
  expect((await busy.get("/v1/jobs/summary")).pending).toBe(40);
  open();
  await settle(busy);
  expect(new Set(runs).size).toBe(41);
  expect(runs).toHaveLength(41);
});

test("a job with more to do takes another turn", async () => {
  const admin = await errata.tenant();
  work = async () => (runs.length < 5 ? { againInSeconds: 0 } : undefined);
  await ask(admin, "a");
  await settle(admin);
  expect(runs).toHaveLength(5);
});

test("a schedule is not pending until it is due, and a repeating one repeats until it is cancelled", async () => {
  const admin = await errata.tenant();
  await inTransaction(admin, (tx) => scheduleOnce(tx, KIND, "2999-01-01T00:00:00Z", "once"));
  expect((await admin.get("/v1/jobs/summary")).pending).toBe(0);

  await inTransaction(admin, (tx) => scheduleOnce(tx, KIND, new Date().toISOString(), "once"));
  await inTransaction(admin, (tx) => scheduleEvery(tx, KIND, 1, "repeating"));
  await expect.poll(() => runs.filter((target) => target === "repeating").length).toBeGreaterThan(1);
  await inTransaction(admin, (tx) => cancel(tx, KIND, "repeating"));
  expect(runs.filter((target) => target === "once")).toHaveLength(1);
  expect(await errata.sql("select * from schedules where tenant_id = $1", admin.tenantId)).toEqual([]);
});

test("a suspended tenant's jobs wait", async () => {
  const [suspended, other] = [await errata.tenant(), await errata.tenant()];
  await errata.operator.patch(`/v1/tenants/${suspended.tenantId}`, { suspended: true });
  await ask(suspended, "held");
  await ask(other, "free");
  await settle(other);
  expect(runs).toEqual(["free"]);
  await errata.operator.patch(`/v1/tenants/${suspended.tenantId}`, { suspended: false });
  await settle(suspended);
  expect(runs).toEqual(["free", "held"]);
});

test("shutdown interrupts a job, and the next worker runs it with no attempt lost", async () => {
  const admin = await errata.tenant();
  work = (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
  await ask(admin, "a");
  await expect.poll(() => runs).toEqual(["a"]);
  await workers.close();
  expect((await admin.get("/v1/jobs")).jobs).toMatchObject([{ status: "waiting", attempts: 0 }]);

  work = async () => {};
  workers = await startWorkers(errata.runtime, [handler]);
  await settle(admin);
  expect(runs).toEqual(["a", "a"]);
});
