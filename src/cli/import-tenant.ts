import type { Readable } from "node:stream";
import type { Command } from "commander";
import { type Errata, ErrataError, type Reply } from "../client/index.ts";
import { PATIENTLY } from "./file-transfer.ts";
import { labelled, megabytes, present, withProgress } from "./terminal.ts";

const OPENING = Buffer.from('{"errata":"tenant"');
/** Well within the server's limit on a body, and quick to send again. */
const PART_BYTES = 8 * 2 ** 20;
/** A request that fails sooner met an outage. One that fails later was given up on by a proxy, or by fetch. */
const LONG_WAIT_MS = 20_000;

/** Whether a stream is the export of a whole tenant, and all of its bytes. */
export async function recognise(stream: Readable): Promise<{ isTenant: boolean; chunks: AsyncIterable<Uint8Array> }> {
  const rest: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < OPENING.length) {
    const { done, value } = await rest.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* chunks() {
    yield start;
    yield* rest;
  }
  return { isTenant: start.subarray(0, OPENING.length).equals(OPENING), chunks: chunks() };
}

export async function importTenant(errata: Errata, chunks: AsyncIterable<Uint8Array>, command: Command): Promise<void> {
  const { transferId, obstacle } = await errata.call("POST /transfers", {}, { repeatable: true });
  try {
    if (obstacle) throw new ErrataError("conflict", obstacle);
    const transfer = await withProgress("Sending", async (update) => {
      let [part, sent] = [0, 0];
      for await (const body of partsOf(chunks)) {
        const upload = { mediaType: "application/octet-stream", body };
        await errata.call(
          "PUT /transfers/:transferId/parts",
          { transferId, part: ++part },
          { upload, repeatable: true, ...PATIENTLY },
        );
        sent += body.length;
        update(`Sent ${megabytes(sent)}`);
      }
      update(`Importing ${megabytes(sent)}`);
      return apply(errata, transferId);
    });
    present(command, transfer, ({ rows, warnings }) => [
      "Imported the tenant. Keys, webhooks and SQL logins are not part of the file: make them again.",
      ...labelled(rows ?? {}, "  "),
      ...warnings.map((warning) => `Warning: ${warning}`),
    ]);
  } catch (error) {
    // If this fails too, the server drops the parts after a day.
    await errata.call("DELETE /transfers/:transferId", { transferId }).catch(() => {});
    throw error;
  }
}

async function* partsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    held.push(chunk);
    size += chunk.length;
    if (size < PART_BYTES) continue;
    yield Buffer.concat(held);
    [held, size] = [[], 0];
  }
  if (size > 0) yield Buffer.concat(held);
}

/** The server goes on when a request is given up on, and a repeat waits for the same result. */
async function apply(errata: Errata, transferId: string): Promise<Reply<"POST /transfers/:transferId/apply">> {
  for (;;) {
    const startedAt = performance.now();
    try {
      return await errata.call("POST /transfers/:transferId/apply", { transferId }, PATIENTLY);
    } catch (error) {
      const isUnanswered = error instanceof ErrataError && ["unreachable", "unexpected_reply"].includes(error.code);
      if (!isUnanswered || performance.now() - startedAt < LONG_WAIT_MS) throw error;
    }
  }
}
