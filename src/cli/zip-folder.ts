import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { zipSync } from "fflate";
import { kindOf } from "../memory/corrections/files/formats/folder-files.ts";
import { UsageError } from "./failure.ts";
import { counted } from "./terminal.ts";

/** A zip counts its files in 16 bits. Past that, the count would wrap and files would be lost without a word. */
export const MAX_FILES = 0xffff;

/** A folder, as the zip that the server takes. `isRead` says which of its files the server will read. */
export async function zipFolder(
  folder: string,
  isRead: (name: string) => boolean,
  onProgress: (done: number, all: number) => void,
): Promise<Blob> {
  const names = (await filesIn(folder)).sort();
  if (!names.some(isRead)) throw new UsageError(`${folder} holds no .md file, nor any other that this command reads.`);
  if (names.length > MAX_FILES) {
    throw new UsageError(`${folder} holds more than ${counted(MAX_FILES, "file")}. Zip it yourself, and import that.`);
  }

  const files: Record<string, Uint8Array> = {};
  for (const [done, name] of names.entries()) {
    onProgress(done, names.length);
    // Of a file that the server would ignore, only the name is sent, for its warning.
    files[name] = isRead(name) ? await readFile(join(folder, name)) : new Uint8Array();
  }
  return new Blob([zipSync(files)]);
}

async function filesIn(root: string, folder = ""): Promise<string[]> {
  let found: string[] = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = `${folder}${entry.name}${entry.isDirectory() ? "/" : ""}`;
    if (kindOf(path) !== "litter") found = found.concat(entry.isDirectory() ? await filesIn(root, path) : path);
  }
  return found;
}
