import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readConfig } from "../../src/platform/config.ts";
import { migrateDatabase, openDriver } from "../../src/platform/database/database.ts";
import { createDatabase, dropDatabase } from "./store.ts";

/** Migrates one store for the whole run. Each test file gets a copy, which is far quicker than a first start. */
export default async function prepareStore(project) {
  const containers = project.vitest.config.mode === "containers" ? await startContainers() : undefined;
  const { DATABASE_URL, REDIS_URL } = containers?.env ?? process.env;
  const scratch = mkdtempSync(join(tmpdir(), "errata-test-"));
  const template = DATABASE_URL
    ? { DATABASE_URL: await createDatabase(DATABASE_URL) }
    : { ERRATA_DATA_DIR: join(scratch, "template") };

  const driver = await openDriver(readConfig(template));
  await migrateDatabase(driver);
  await driver.close();
  project.provide("store", { scratch, template, serverUrl: DATABASE_URL, redisUrl: DATABASE_URL && REDIS_URL });

  return async () => {
    if (DATABASE_URL) await dropDatabase(DATABASE_URL, template.DATABASE_URL);
    rmSync(scratch, { recursive: true, force: true });
    await containers?.stop();
  };
}

async function startContainers() {
  const { PostgreSqlContainer } = await import("@testcontainers/postgresql");
  const { RedisContainer } = await import("@testcontainers/redis");
  const postgres = await new PostgreSqlContainer("pgvector/pgvector:pg18").start();
  const redis = await new RedisContainer("redis:8").start();
  return {
    env: { DATABASE_URL: postgres.getConnectionUri(), REDIS_URL: redis.getConnectionUrl() },
    stop: () => Promise.all([postgres.stop(), redis.stop()]),
  };
}
