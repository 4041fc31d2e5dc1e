import { startWorkers } from "../../workers/main.ts";
import { listenForProbes } from "../api/probes.ts";
import { readConfig } from "../platform/config.ts";
import { SetupError } from "../platform/errors.ts";
import { runUntilStopped } from "./lifetime.ts";

/** Runs the workers alone. */
export async function work(): Promise<void> {
  const config = readConfig(process.env);
  if (!config.databaseUrl) {
    throw new SetupError("DATABASE_URL: is required for a worker of its own. An embedded server runs its own jobs.");
  }
  await runUntilStopped(config, async (runtime, keep) => {
    keep(await startWorkers(runtime));
    if (config.workerPort !== undefined) keep(await listenForProbes(runtime, config.workerPort));
    runtime.log.info({ queue: config.redisUrl ? "redis" : "postgres" }, "working");
  });
}
