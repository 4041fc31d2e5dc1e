import { startWorkers } from "../../workers/main.ts";
import { listen } from "../api/server.ts";
import { issueFirstKey } from "../core/tenants/default-tenant.ts";
import { readConfig } from "../platform/config.ts";
import { announceModels } from "./commands/models.ts";
import { runUntilStopped } from "./lifetime.ts";
import { welcome } from "./welcome.ts";

/** Long enough for a busy load balancer to be refused a connection, and turn to another replica. */
const LINGER_MS = 1000;

/** Runs the API and, unless they run apart, the workers. */
export function serve(): Promise<void> {
  const config = readConfig(process.env);
  return runUntilStopped(config, async (runtime, keep) => {
    announceModels(Object.values(runtime.localModels));
    if (config.workers) keep(await startWorkers(runtime));
    const { url } = keep(await listen(runtime, LINGER_MS));
    // Only now, so that a start that fails does not use up the one showing of the key.
    const newKey = await issueFirstKey(runtime.database);
    runtime.log.info(
      { url, store: config.databaseUrl ? "postgres" : "embedded", workers: config.workers },
      "listening",
    );
    console.log(welcome(url, config, newKey));
  });
}
