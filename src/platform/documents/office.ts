import { Refusal } from "../errors.ts";
import { listZip } from "../files/zip.ts";
import { UnreadableDocument } from "./document.ts";

const MAX_PART_MEGABYTES = 100;

/** An Office file's parts, by their paths. */
export type Parts = Record<string, Uint8Array>;

/** Has a library open an Office file, once each of its parts has been seen to unpack to no more than it says. */
export async function openOffice<Result>(
  bytes: Uint8Array,
  noun: string,
  open: (parts: Parts) => Promise<Result>,
): Promise<Result> {
  if (bytes.length === 0) throw new UnreadableDocument(`The ${noun} is an empty file.`);
  try {
    const parts: Parts = {};
    for (const { path, read } of await listZip(bytes, () => MAX_PART_MEGABYTES)) parts[path] = await read();
    return await open(parts);
  } catch (cause) {
    const isTooLarge = cause instanceof Refusal && cause.code === "too_large";
    if (isTooLarge) throw new UnreadableDocument(`The ${noun} is too large (${cause.message.slice(0, -1)}). Split it.`);
    throw new UnreadableDocument(`The ${noun} is damaged, or spans too much to be read.`, { cause });
  }
}
