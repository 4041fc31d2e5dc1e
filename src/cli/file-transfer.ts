import { readFile, stat } from "node:fs/promises";
import { blob, buffer, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { ErrataError } from "../client/index.ts";
import { decode, isMisread } from "../platform/files/decode.ts";
import { UsageError } from "./failure.ts";
import { counted, inertText, megabytes, present, withProgress } from "./terminal.ts";
import { writeWhole } from "./write-whole.ts";

export const STANDARD_STREAM = "-";
/** The server's limit. It would hang up on a larger upload, which looks like an outage from here. */
const MAX_UPLOAD_BYTES = 50 * 2 ** 20;
/** A large file takes as long as it takes, and Ctrl-C ends the wait. */
export const PATIENTLY = { timeoutMs: Infinity };

export function requireUploadable(bytes: number): void {
  if (bytes <= MAX_UPLOAD_BYTES) return;
  throw new UsageError(`This is ${megabytes(bytes)}, and an import may be ${megabytes(MAX_UPLOAD_BYTES)}. Split it.`);
}

/** An argument's own text or, for a dash, that of standard input. */
export async function textArgument(given: string): Promise<string> {
  return given === STANDARD_STREAM ? textOf(await buffer(process.stdin), "Standard input") : given;
}

export function textOf(bytes: Uint8Array, name: string): string {
  const text = decode(bytes);
  if (isMisread(text, bytes)) throw new UsageError(`${name} is neither UTF-8 nor Western. Save it as UTF-8.`);
  return text;
}

export async function readUpload(path: string): Promise<Blob> {
  if (path !== STANDARD_STREAM) requireUploadable((await stat(path)).size);
  const body = path === STANDARD_STREAM ? await blob(process.stdin) : new Blob([await readFile(path)]);
  requireUploadable(body.size);
  return body;
}

/** Writes an export to a file, whole or not at all, or to standard output. */
export async function saveDownload(
  command: Command,
  { file, format }: { file: string; format: string },
  request: () => Promise<Response>,
): Promise<void> {
  let bytes = 0;
  async function* download(update: (doing: string) => void): AsyncGenerator<Uint8Array> {
    const { body } = await request();
    try {
      for await (const chunk of body ?? []) {
        bytes += chunk.length;
        update(`Exported ${megabytes(bytes)}`);
        yield chunk;
      }
    } catch (cause) {
      // The writer's failures are thrown in here too, and only the download's are TypeErrors.
      throw cause instanceof TypeError ? new ErrataError("unreachable", "The export was cut short.", { cause }) : cause;
    }
  }

  if (file === STANDARD_STREAM && process.stdout.isTTY) {
    process.stdout.write(inertText(await withProgress("Exporting", (update) => text(download(update)))));
  } else if (file === STANDARD_STREAM) {
    await withProgress("Exporting", (update) => pipeline(download(update), process.stdout, { end: false }));
  } else {
    await withProgress("Exporting", (update) => writeWhole(file, download(update)));
    present(command, { file, format, bytes }, () => [`Wrote ${counted(bytes, "byte")} to ${file}.`]);
  }
}
