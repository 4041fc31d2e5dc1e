import { createWriteStream, rmSync } from "node:fs";
import { realpath, rename, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { syncName } from "../platform/files/durable.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Replaces a file only when all of its new content is on disk. After a failure or Ctrl-C, it is as it was. */
export async function writeWhole(
  path: string,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A device or a named pipe must be written to, not replaced.
  if (existing && !existing.isFile()) return pipeline(chunks, createWriteStream(path));

  const target = existing ? await realpath(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  const abandon = (signal: NodeJS.Signals) => {
    rmSync(partial, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, abandon);
  try {
    await pipeline(chunks, createWriteStream(partial, { flags: "wx", mode: existing?.mode, flush: true }));
    await rename(partial, target);
    syncName(target);
  } finally {
    await rm(partial, { force: true });
    for (const signal of STOP_SIGNALS) process.off(signal, abandon);
  }
}
