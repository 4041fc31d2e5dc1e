import { posix } from "node:path";
import { z } from "zod";

const MAX_PATH_BYTES = 800;
/** The most that common file systems hold. */
const MAX_NAME_BYTES = 255;
const MAX_SLUG_LENGTH = 60;
const EXTENSION = /\.md$/i;

export const INDEX_PATH = "index.md";
export const LOG_PATH = "log.md";

/** Why a path cannot name a file within a vault, if it cannot. */
export function pathFault(path: string): string | undefined {
  const names = path.split("/");
  if (/[\p{Cc}\p{Surrogate}]/u.test(path)) return "holds a control character or half of a surrogate pair";
  if (path.includes("\\")) return "must divide folders with /, not \\";
  if (/^(\/|[a-z]:)/i.test(path)) return "must be relative to the vault";
  if (names.some((name) => name.trimStart().startsWith("."))) return "must not have a part that starts with a dot";
  if (names.some((name) => !name.trim())) return "must not have an empty part";
  if (Buffer.byteLength(path) > MAX_PATH_BYTES) return `must be at most ${MAX_PATH_BYTES} bytes long`;
  if (names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)) {
    return `must not have a part of more than ${MAX_NAME_BYTES} bytes`;
  }
  return undefined;
}

function checkPath(path: string, issues: z.RefinementCtx): void {
  const message = pathFault(path);
  if (message) issues.addIssue({ code: "custom", message });
}

export const filePath = z.string().superRefine(checkPath);

export const pagePath = z
  .string()
  .overwrite((path) => (isPagePath(path) ? path : `${path}.md`))
  .superRefine(checkPath)
  .describe("Within the vault, with or without `.md`.")
  .meta({ example: "policies/leave.md" });

export const isPagePath = (path: string) => EXTENSION.test(path);

/** Text without its letter case and Unicode form. Upper case comes first so that the two forms of sigma meet. */
export const folded = (text: string) => text.toUpperCase().toLowerCase().normalize();

/** Two paths with one key are one file on some disk: Windows also drops a name's trailing dots and spaces. */
export function pathKey(path: string): string {
  return folded(path).replace(/(?<![. ])[. ]+(?=\/|$)/g, "");
}

/** The file's name without `.md`, which is what a wikilink calls the page. */
export const nameOf = (path: string) => posix.basename(path).replace(EXTENSION, "");

/** The Open Knowledge Format keeps these names, in any folder, for a listing and a history. */
export const isReserved = (path: string) => [INDEX_PATH, LOG_PATH].includes(posix.basename(path).toLowerCase());

export const isLog = (path: string) => posix.basename(path).toLowerCase() === LOG_PATH;

/** A title as a file name, in whatever script it is written, without the extension. Never a reserved name. */
export function slugOf(title: string): string {
  const words = title
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? ["untitled"];
  const slug = [...words.join("-")].slice(0, MAX_SLUG_LENGTH).join("").replace(/-$/, "");
  return isReserved(`${slug}.md`) ? `${slug}-page` : slug;
}
