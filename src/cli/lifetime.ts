import { openRuntime, type Runtime } from "../flows/runtime.ts";
import type { Config } from "../platform/config.ts";
import { openDriver } from "../platform/database/database.ts";
import { createLog } from "../platform/log.ts";

interface Part {
  close(): Promise<void>;
}

/** Starts a process's parts, waits for a signal to stop, and closes them in reverse. So does a start that fails. */
export async function runUntilStopped(
  config: Config,
  start: (runtime: Runtime, keep: <Kept extends Part>(part: Kept) => Kept) => Promise<void>,
): Promise<void> {
  const log = createLog(config.logLevel);
  const stopSignal = new Promise<string>((resolve) => {
    // These stay on, because a terminal's Ctrl-C reaches us twice under npm: directly, and forwarded.
    process.on("SIGINT", resolve).on("SIGTERM", resolve);
  });
  const parts: Part[] = [];
  const keep = <Kept extends Part>(part: Kept) => {
    parts.unshift(part);
    return part;
  };

  try {
    await start(keep(await openRuntime(config, log, await openDriver(config, log))), keep);
    log.info({ signal: await stopSignal }, "stopping");
  } finally {
    for (const part of parts) await part.close();
  }
  log.info("stopped");
}
