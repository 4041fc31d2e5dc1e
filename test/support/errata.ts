import { afterAll, beforeAll, inject } from "vitest";
import { listen } from "../../src/api/server.ts";
import { openRuntime } from "../../src/flows/runtime.ts";
import { readConfig } from "../../src/platform/config.ts";
import { openDriver } from "../../src/platform/database/database.ts";
import { createLog } from "../../src/platform/log.ts";
import { startWorkers } from "../../workers/main.ts";
import { clientFor } from "./client.ts";
import { asSuperuser, copyStore } from "./store.ts";

export const OPERATOR_KEY = "operator-key-for-tests";

/** The settings that every test server starts from. A test of background work turns the workers on. */
export const TEST_ENV = {
  PORT: "0",
  ERRATA_OPERATOR_KEY: OPERATOR_KEY,
  ERRATA_SECRET: "secret-for-tests",
  ERRATA_RATE_LIMIT: "0",
  ERRATA_EMBEDDING: "off",
  ERRATA_VERIFIER: "off",
  ERRATA_WORKERS: "off",
};

/** Whether this run is on a Postgres server, which several processes can share. */
export const onServer = Boolean(inject("store").serverUrl);

/** The third of a long table that `turn` picks. */
export const thirdOf = (cases, turn = 0) => cases.filter((_, i) => (i + turn) % 3 === 0);

/** All of a long table on a server, and a third of it on the embedded store, which is slower. */
export const shareOf = (cases, turn = 0) => (onServer ? cases : thirdOf(cases, turn));

/** Starts Errata in this process, on loopback. */
export async function startErrata(env) {
  const config = readConfig({ ...TEST_ENV, ...env });
  const logLines = [];
  const log = createLog("debug", { write: (line) => logLines.push(line) });
  const driver = await openDriver(config, log);
  const runtime = await openRuntime(config, log, driver);
  const server = await listen(runtime);
  const workers = config.workers ? await startWorkers(runtime) : undefined;
  const inspector =
    process.env.APP_DATABASE_URL && config.databaseUrl
      ? await openDriver({ ...config, databaseUrl: asSuperuser(inject("store").serverUrl, config.databaseUrl) }, log)
      : undefined;
  const operator = clientFor(server.url, OPERATOR_KEY);
  return {
    env,
    url: server.url,
    runtime,
    operator,
    logLines,
    /** An admin's client for a new tenant. */
    async tenant(ceilings = {}) {
      const { tenantId, keyId, apiKey } = await operator.post("/v1/tenants", { name: "test", ...ceilings });
      return { ...clientFor(server.url, apiKey), tenantId, keyId };
    },
    /** Runs SQL as the database's superuser, past row-level security. */
    sql: (text, ...params) => (inspector ?? driver).transaction((run) => run({ text, params, rowMode: "object" })),
    async stop() {
      await server.close();
      await workers?.close();
      await runtime.close();
      await inspector?.close();
    },
  };
}

/** One server, on a store of its own, for all of a file's tests. `env` may be a function, called just before the start. */
export function useErrata(env = {}) {
  const errata = {};
  let store;
  beforeAll(async () => {
    store = await copyStore(inject("store"));
    Object.assign(errata, await startErrata({ ...store.env, ...(typeof env === "function" ? env() : env) }));
  });
  afterAll(async () => {
    await errata.stop?.();
    await store?.remove();
  });
  return errata;
}
