import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { zipSync } from "fflate";
import { UsageError } from "./failure.ts";
import { counted } from "./terminal.ts";

/** What MemoSprout keeps, but for embeddings.json, a cache that can outweigh all the rest. Nothing else is sent. */
const AT_THE_TOP = /^[^.].*\.md$|^(audit|outcomes)\.json$/i;
const IN_FEEDBACK = /^[^.].*\.json$/i;
/** A zip counts its files in 16 bits. Past that, the count would wrap and files would be lost without a word. */
export const MAX_FILES = 0xffff;

/** A MemoSprout folder, as the zip that the server imports. */
export async function zipFolder(folder: string, onProgress: (done: number, all: number) => void): Promise<Blob> {
  const top = await readdir(folder);
  const feedback = top.includes("feedback") ? await readdir(join(folder, "feedback")) : [];
  const names = [
    ...top.filter((name) => AT_THE_TOP.test(name)),
    ...feedback.filter((name) => IN_FEEDBACK.test(name)).map((name) => `feedback/${name}`),
  ].sort();
  if (names.length === 0) throw new UsageError(`${folder} is not a MemoSprout folder: it holds no .md file.`);
  if (names.length > MAX_FILES) {
    throw new UsageError(`${folder} holds more than ${counted(MAX_FILES, "file")}. Zip it yourself, and import that.`);
  }

  const files: Record<string, Uint8Array> = {};
  for (const [done, name] of names.entries()) {
    onProgress(done, names.length);
    files[name] = await readFile(join(folder, name));
  }
  return new Blob([zipSync(files)]);
}
