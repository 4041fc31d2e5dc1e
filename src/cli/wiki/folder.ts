import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { pathFault } from "../../memory/wiki/path.ts";
import { UsageError } from "../failure.ts";
import { counted } from "../terminal.ts";
import { MAX_FILES } from "../zip-folder.ts";
import type { Skipped } from "./repository.ts";

/** A folder, byte for byte, as the zip that a vault imports. Hidden files, such as Obsidian's settings, stay behind. */
export async function zipVault(root: string): Promise<{ zip: Uint8Array; skipped: Skipped[] }> {
  const files: Record<string, Uint8Array> = {};
  const skipped: Skipped[] = [];
  async function walk(folder: string): Promise<void> {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (entry.name.startsWith(".")) continue;
      if (entry.isDirectory()) await walk(`${path}/`);
      // The server takes one folder off the top of a zip that has nothing beside it.
      else if (entry.isFile()) files[`vault/${path}`] = await readFile(join(root, path));
      else skipped.push({ path, reason: "a symbolic link, or not a regular file" });
    }
  }
  await walk("");
  const count = Object.keys(files).length;
  if (count === 0) throw new UsageError(`${root} holds no files.`);
  if (count > MAX_FILES)
    throw new UsageError(`${root} holds more than ${counted(MAX_FILES, "file")}. Import it in parts.`);
  return { zip: zipSync(files), skipped };
}

export async function requireUnused(folder: string): Promise<void> {
  const found = await stat(folder).catch(() => undefined);
  if (!found || (found.isDirectory() && (await readdir(folder)).length === 0)) return;
  throw new UsageError(`${folder} already holds something. Export to a new or empty folder.`);
}

/** Makes a folder of a zip, once all its files are on disk. Returns how many files it has. */
export async function unzipVault(zip: Uint8Array, folder: string): Promise<number> {
  const target = resolve(folder);
  const files = Object.entries(unzipSync(zip, { filter: ({ name }) => !name.endsWith("/") }));
  await mkdir(dirname(target), { recursive: true });
  const partial = await mkdtemp(`${target}.partial-`);
  try {
    for (const [path, bytes] of files) {
      const fault = pathFault(path);
      if (fault) throw new Error(`The server sent a file whose path ${fault}: ${path}`);
      const file = join(partial, path);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, bytes, { flag: "wx" });
    }
    // A folder that exists is filled and not replaced, since it may be the one that the user's shell is in.
    await mkdir(target, { recursive: true });
    for (const name of await readdir(partial)) await rename(join(partial, name), join(target, name));
    return files.length;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
