import { listen } from "../api/server.ts";
import { issueFirstKey } from "../core/tenants/default-tenant.ts";
import { openRuntime } from "../flows/runtime.ts";
import { readConfig } from "../platform/config.ts";
import { openDriver } from "../platform/database/database.ts";
import { createLog } from "../platform/log.ts";
import { welcome } from "./welcome.ts";

/** Runs the server until it is told to stop, then finishes what is under way. */
export async function serve(): Promise<void> {
  const config = readConfig(process.env);
  const log = createLog(config.logLevel);
  const stopSignal = new Promise<string>((resolve) => {
    // These stay on, because a terminal's Ctrl-C reaches us twice under npm: directly, and forwarded.
    process.on("SIGINT", resolve).on("SIGTERM", resolve);
  });

  const runtime = await openRuntime(config, log, await openDriver(config));
  try {
    const server = await listen(runtime);
    try {
      // Only now, so that a start that fails does not use up the one showing of the key.
      const newKey = await issueFirstKey(runtime.database);
      log.info({ url: server.url, store: config.databaseUrl ? "postgres" : "embedded" }, "listening");
      console.log(welcome(server.url, config, newKey));
      log.info({ signal: await stopSignal }, "stopping");
    } finally {
      await server.close();
    }
  } finally {
    await runtime.close();
  }
  log.info("stopped");
}
