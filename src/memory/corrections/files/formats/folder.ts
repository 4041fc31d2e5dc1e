import { posix } from "node:path";
import { decodeExactly, doubtAbout } from "../../../../platform/files/decode.ts";
import { type Findings, invalid, shortened } from "../../../../platform/files/findings.ts";
import { readJson } from "../../../../platform/files/lines.ts";
import { listZip } from "../../../../platform/files/zip.ts";
import { fieldCalled } from "../columns.ts";
import { kindOf } from "./folder-files.ts";
import type { Row } from "./format.ts";
import { frontMatterIn, NO_FRONT_MATTER, rowOfBlock } from "./markdown.ts";

/** A piece of history, not checked yet. */
export interface Item {
  place: string;
  value: unknown;
}

export type RawHistory = Record<"audit" | "feedback" | "outcomes", Iterable<Item>[]>;

/** The most that each kind of file may unpack to. The others are never read. */
const MEGABYTES = { correction: 2, feedback: 1, audit: 64, outcomes: 64, litter: 0, other: 0 };

/** Reads a zipped MemoSprout folder, at any depth. It yields the corrections, and puts the rest into `history`. */
export async function* readFolder(bytes: Uint8Array, history: RawHistory, findings: Findings): AsyncGenerator<Row> {
  const files = await listZip(bytes, (path) => MEGABYTES[kindOf(path)]);
  let isFolder = false;
  for (const { path, read } of files) {
    const [kind, place] = [kindOf(path), posix.join(posix.basename(posix.dirname(path)), posix.basename(path))];
    if (kind === "other") findings.warn(shortened(place), "ignored, as it is no part of a MemoSprout folder.");
    if (kind === "other" || kind === "litter") continue;

    const content = await read();
    if (kind === "correction") {
      isFolder ||= isNamedOne(path);
      for await (const row of rowsOfPage(place, content, findings)) {
        isFolder = true;
        yield withStatus(row);
      }
    } else {
      isFolder = true;
      findings.attempt(place, () => {
        const value = readJson(decodeExactly(content).trim() || "[]");
        if (!Array.isArray(value) && kind !== "feedback") throw invalid("must be a JSON array");
        history[kind].push(Array.isArray(value) ? itemsOf(place, value) : [{ place, value }]);
      });
    }
  }
  if (!isFolder) findings.fault("body", "is a zip, but not of a MemoSprout folder: it has no corrections in .md files");
}

/** The corrections in one of a folder's Markdown files. */
export async function* rowsOfPage(place: string, content: Uint8Array, findings: Findings): AsyncGenerator<Row> {
  const text = findings.attempt(place, () => decodeExactly(content));
  if (text === undefined) return;
  const doubt = doubtAbout(content, {});
  if (doubt) findings.warn(place, doubt);
  let blocks = 0;
  // Front matter further down a README is an example.
  for await (const block of text.trimStart().startsWith("---") ? frontMatterIn(text) : []) {
    const row = rowOfBlock(blocks++ === 0 ? place : `${place}, line ${block.line}`, block, findings);
    if (row) yield row;
    // MemoSprout's body repeats the texts, which may themselves look like front matter.
    if (isNamedOne(place)) break;
  }
  if (blocks === 0 && isNamedOne(place)) findings.fault(place, NO_FRONT_MATTER);
  else if (blocks === 0) findings.warn(place, "ignored, as it holds no correction.");
}

function isNamedOne(path: string): boolean {
  return posix.basename(path).startsWith("corr_");
}

function* itemsOf(file: string, values: unknown[]): Generator<Item> {
  for (const [index, value] of values.entries()) yield { place: `${file}, item ${index + 1}`, value };
}

/** To MemoSprout a record without a status is a suggestion. Moving it here must not put it into service. */
function withStatus(row: Row): Row {
  const filled = row.cells.map(([heading, value]) => value && fieldCalled(heading, value));
  const isSuggestion = filled.includes("correctionId") && !filled.includes("status");
  return isSuggestion ? { ...row, cells: [...row.cells, ["status", "suggested"]] } : row;
}
