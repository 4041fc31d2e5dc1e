import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CHUNK_BYTES = 2 ** 18;

/**
 * What `produce` writes, by way of a temporary file, so that it never waits for a slow reader. The reader need not
 * wait for its end either. When the reader stops, its next write throws.
 */
export async function* spooled(
  produce: (write: (bytes: Uint8Array) => Promise<void>) => Promise<void>,
): AsyncGenerator<Uint8Array> {
  const path = join(tmpdir(), `errata-${randomUUID()}`);
  const file = await open(path, "ax+", 0o600);
  // Without a name, it is gone however the process ends.
  await unlink(path);

  const reading = new AbortController();
  const news = new EventEmitter();
  let written = 0;
  let hasEnded = false;
  const production = produce(async (bytes) => {
    reading.signal.throwIfAborted();
    await file.appendFile(bytes);
    written += bytes.length;
    news.emit("more");
  });
  const ended = Promise.allSettled([production]).then(() => {
    hasEnded = true;
    news.emit("more");
  });

  try {
    for (let position = 0; position < written || !hasEnded; ) {
      if (position === written) {
        await once(news, "more");
        continue;
      }
      const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, written - position));
      const { bytesRead } = await file.read(chunk, 0, chunk.length, position);
      position += bytesRead;
      yield chunk.subarray(0, bytesRead);
    }
    await production;
  } finally {
    reading.abort();
    await ended;
    await file.close();
  }
}
