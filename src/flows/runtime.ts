import { randomUUID } from "node:crypto";
import type { Caller } from "../core/context.ts";
import { VectorCache } from "../core/embeddings/vector-cache.ts";
import { OutcomeBuffer } from "../core/outcomes/buffer.ts";
import type { Tenant } from "../core/tenants/tenant.ts";
import type { CorrectionsContext } from "../memory/corrections/context.ts";
import { IndexCache } from "../memory/corrections/index/index-cache.ts";
import type { Config } from "../platform/config.ts";
import { Database, migrateDatabase } from "../platform/database/database.ts";
import type { Driver } from "../platform/database/driver.ts";
import type { Logger } from "../platform/log.ts";
import { masterSecretFor } from "../platform/master-secret.ts";
import { createMetrics, type Metrics } from "../platform/metrics.ts";
import { type LocalModels, openLocalModels } from "../platform/models/local-models.ts";
import { Outbound } from "../platform/outbound.ts";
import { openQueue, type WorkQueue } from "../platform/queue/queue.ts";
import { startEmbedding } from "./embed.ts";
import { startVerifier } from "./start-verifier.ts";

/** Copies of vectors may take this much again as the indexes of words. */
const VECTOR_MEMORY_SHARE = 0.25;

/** What one process holds for all its tenants. */
export interface Runtime {
  config: Config;
  log: Logger;
  metrics: Metrics;
  database: Database;
  outcomes: OutcomeBuffer;
  indexes: IndexCache;
  outbound: Outbound;
  localModels: LocalModels;
  vectors: VectorCache;
  masterSecret: string | undefined;
  openQueue<Data>(consume: (data: Data) => Promise<void>): Promise<WorkQueue<Data>>;
  close(): Promise<void>;
}

/** All that a request or a job may use. */
export type FullContext = CorrectionsContext;

/** Migrates the database and takes the driver over: closing the runtime closes it. */
export async function openRuntime(config: Config, log: Logger, driver: Driver): Promise<Runtime> {
  await migrateDatabase(driver).catch(async (error: unknown) => {
    await driver.close();
    throw error;
  });
  const database = new Database(driver);
  const metrics = createMetrics();
  const outcomes = new OutcomeBuffer(database, log, metrics);
  const outbound = new Outbound(config.allowPrivateUrls);
  const { close: closeModels, ...localModels } = openLocalModels(config, log, metrics);
  await startVerifier({ log, ...localModels }, database);
  await startEmbedding({ config, database, log, ...localModels });
  return {
    config,
    log,
    metrics,
    database,
    outcomes,
    indexes: new IndexCache(config.indexMemoryBytes, metrics),
    outbound,
    localModels,
    vectors: new VectorCache(config.indexMemoryBytes * VECTOR_MEMORY_SHARE),
    masterSecret: masterSecretFor(config),
    openQueue: (consume) => openQueue(config, driver, log, consume),
    async close() {
      closeModels();
      await outbound.close();
      await outcomes.close();
      await database.close();
    },
  };
}

export function contextFor(
  { database, outcomes, indexes, log, config, outbound, localModels, vectors, masterSecret }: Runtime,
  tenant: Tenant,
  caller: Caller,
  requestId: string = randomUUID(),
  startedAt = performance.now(),
): FullContext {
  const { db, inIndexOrder, transaction } = database.forTenant(tenant.tenantId);
  return {
    db,
    inIndexOrder,
    transaction,
    tenant,
    caller,
    requestId,
    startedAt,
    outcomes,
    indexes,
    log,
    config,
    outbound,
    ...localModels,
    vectors,
    masterSecret,
  };
}
