import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { readConfig } from "../../src/platform/config.ts";
import { migrateDatabase, openDriver } from "../../src/platform/database/database.ts";
import { sha256 } from "../../src/platform/digest.ts";
import { createLog } from "../../src/platform/log.ts";
import { migrateQueue } from "../../src/platform/queue/postgres-pool.ts";
import { prepareModels } from "./prepare-models.ts";
import { createDatabase, dropConnections, dropDatabase } from "./store.ts";

/** Migrates one store for the whole run. Each test file gets a copy, which is far quicker than a first start. */
export default async function prepareStore(project) {
  await prepareModels();
  const containers = project.vitest.config.mode === "containers" ? await startContainers() : undefined;
  const { DATABASE_URL, REDIS_URL } = containers?.env ?? process.env;
  const scratch = mkdtempSync(join(tmpdir(), "errata-test-"));
  const template = DATABASE_URL
    ? await migrated({ DATABASE_URL: await createDatabase(DATABASE_URL) })
    : await embeddedTemplate();
  if (DATABASE_URL) await dropConnections(DATABASE_URL, template.DATABASE_URL);
  project.provide("store", { scratch, template, serverUrl: DATABASE_URL, redisUrl: DATABASE_URL && REDIS_URL });

  return async () => {
    if (DATABASE_URL) await dropDatabase(DATABASE_URL, template.DATABASE_URL);
    rmSync(scratch, { recursive: true, force: true });
    await containers?.stop();
  };
}

async function migrated(env) {
  const driver = await openDriver(readConfig(env), createLog("silent"));
  await migrateDatabase(driver);
  await migrateQueue(driver);
  await driver.close();
  return env;
}

/** Kept between runs for as long as the migrations and the store's packages stay the same. */
async function embeddedTemplate() {
  const migrations = readMigrationFiles({ migrationsFolder: "migrations" }).map((migration) => migration.hash);
  const manifests = ["@electric-sql/pglite", "bullmq"].map((name) => readFileSync(`node_modules/${name}/package.json`));
  const folder = resolve("node_modules/.cache/errata", sha256([...migrations, ...manifests].join()));
  if (!existsSync(folder)) {
    const { ERRATA_DATA_DIR: draft } = await migrated({ ERRATA_DATA_DIR: `${folder}.${process.pid}` });
    // Another run may have finished its own first.
    if (existsSync(folder)) rmSync(draft, { recursive: true });
    else renameSync(draft, folder);
  }
  return { ERRATA_DATA_DIR: folder };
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
