import { Refusal } from "../../../platform/errors.ts";
import { decode, doubtAbout, isMisread, withItsMark } from "../../../platform/files/decode.ts";
import { Findings, shortened } from "../../../platform/files/findings.ts";
import { listZip, MAX_FILES_TO_PACK, type PackedFile } from "../../../platform/files/zip.ts";
import { paced } from "../../../platform/pace.ts";
import { MAX_PAGE_BYTES } from "../pages/page.ts";
import { requireDistinct } from "../pages/room.ts";
import { isPagePath, pathFault } from "../path.ts";

const MAX_FILE_MEGABYTES = 25;
/** Prose packs to a third, and near copies of one page to a tenth. A small zip is harmless whatever its ratio. */
const BOMB = { ratio: 100, bytes: 10 * 2 ** 20 };

/** Where Obsidian keeps its settings, which is how it knows a vault's top folder. */
export const SETTINGS_FOLDER = ".obsidian/";

/** What operating systems leave in a folder or a zip. */
const LITTER = /(?:^|\/)(?:__MACOSX\/|(?:\.DS_Store|\._[^/]*|thumbs\.db|desktop\.ini|Icon\r)$)/i;
/** Obsidian shows none of these. They hold settings, plugins' code and keys, deleted notes and git's history. */
const HIDDEN = /^(?:.*?\/)?? *\.(?!\/)[^/]*\/?/s;

const NO_CHARSET = "the zip does not say what charset this name is in";
/** Another script, when it is read in the code page of DOS, comes out as symbols or as one accent after another. */
const NOT_WESTERN = /[^ -~À-ÖØ-öø-ÿ]|([^ -~].?){3}/;
const TOO_LARGE = { fault: `is larger than ${MAX_PAGE_BYTES.toLocaleString("en")} bytes` };

export interface Unpacked {
  pages: { path: string; content: string }[];
  attachments: { path: string; content: Uint8Array }[];
  ignoredFiles: { path: string; reason: string }[];
  warnings: string[];
}

/** Reads a zipped folder whole, or refuses it whole. */
export async function unpack(zip: Uint8Array): Promise<Unpacked> {
  const listed = await listZip(zip, (path) => (LITTER.test(path) || HIDDEN.test(path) ? 0 : MAX_FILE_MEGABYTES));
  const { files, ignoredFiles } = sortOut(unwrapped(listed.filter(({ path }) => !LITTER.test(path))));
  requireSound(files, zip.length);

  const unpacked: Unpacked = { pages: [], attachments: [], ignoredFiles, warnings: [] };
  for await (const { path, isNameGuessed, read } of paced(files)) {
    const content = await read();
    const page = isPagePath(path) ? pageIn(content) : undefined;
    if (page && "text" in page) unpacked.pages.push({ path, content: page.text });
    else unpacked.attachments.push({ path, content });
    if (page && "fault" in page) {
      unpacked.warnings.push(`${path}: ${page.fault}, so it is kept as an attachment and is not searched.`);
    }
    const doubt = page && "text" in page && doubtAbout(content, {});
    if (doubt) unpacked.warnings.push(`${path}: ${doubt}`);
    if (isNameGuessed) unpacked.warnings.push(`${path}: ${NO_CHARSET}, so it was read as Western. Check its letters.`);
  }
  return unpacked;
}

/** The folder that holds all of these paths, with its slash. Empty if there is none. */
export function commonFolder(paths: readonly string[]): string {
  const around = (path: string) => path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
  let folder = around(paths[0] ?? "");
  for (const path of paths) while (!path.startsWith(folder)) folder = folder.length > 1 ? around(folder) : "";
  return folder;
}

/** Zipping a folder wraps its files in its name, and at times in those of the folders above it. */
function unwrapped(packed: PackedFile[]): PackedFile[] {
  const files = packed.map((file) => ({ ...file, path: file.path.replace(/^\.\//, "") }));
  const common = commonFolder(files.map(({ path }) => path));
  const isVault = files.some(({ path }) => path.startsWith(common + SETTINGS_FOLDER));
  const wrapping = isVault ? common : common.slice(0, common.indexOf("/") + 1);
  // What lies in a hidden folder has not been held to the limits of size, so it must stay hidden.
  const length = HIDDEN.test(wrapping) ? 0 : wrapping.length;
  return files.map((file) => ({ ...file, path: file.path.slice(length) }));
}

function sortOut(all: PackedFile[]): { files: PackedFile[]; ignoredFiles: Unpacked["ignoredFiles"] } {
  const reasons = new Map<string, string>();
  const files = all.filter(({ path, isLink }) => {
    const [hidden] = HIDDEN.exec(path) ?? [];
    if (hidden || isLink) reasons.set(hidden ?? path, hidden ? "It is hidden." : "It is a symbolic link.");
    return !hidden && !isLink;
  });
  return { files, ignoredFiles: [...reasons].map(([path, reason]) => ({ path, reason })) };
}

/** All that can be told without unpacking a byte. */
function requireSound(files: PackedFile[], zipBytes: number): void {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes > Math.max(BOMB.bytes, BOMB.ratio * zipBytes)) {
    throw new Refusal("too_large", `body: unpacks to more than ${BOMB.ratio} times its size.`);
  }
  if (files.length >= MAX_FILES_TO_PACK) {
    throw new Refusal("too_large", `body: must hold fewer than ${MAX_FILES_TO_PACK.toLocaleString("en")} files.`);
  }
  const findings = new Findings();
  if (!files.some(({ path }) => isPagePath(path))) findings.fault("body", "is a zip, but holds no .md file");
  for (const { path, isNameGuessed } of files) {
    const isGarbled = isNameGuessed && NOT_WESTERN.test(path);
    const fault = isGarbled
      ? `${NO_CHARSET}. Zip it with names in UTF-8, or import the folder itself`
      : pathFault(path);
    if (fault) findings.fault(JSON.stringify(shortened(path)), fault);
  }
  findings.refuseIfFaulty();
  requireDistinct(files.map(({ path }) => path));
}

function pageIn(content: Uint8Array): { text: string } | { fault: string } {
  if (content.length > MAX_PAGE_BYTES) return TOO_LARGE;
  const text = withItsMark(decode(content), content);
  if (isMisread(text, content)) return { fault: "is neither UTF-8 nor Western" };
  if (text.includes("\0")) return { fault: "holds a NUL character" };
  return Buffer.byteLength(text) > MAX_PAGE_BYTES ? TOO_LARGE : { text };
}
