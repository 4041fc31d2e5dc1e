import { z } from "zod";
import type { Caller } from "../../../core/context.ts";
import { domainName } from "../../../core/domains.ts";
import { Refusal } from "../../../platform/errors.ts";
import { decodeExactly, doubtAbout } from "../../../platform/files/decode.ts";
import type { Findings } from "../../../platform/files/findings.ts";
import { kindIn, notRead } from "../../../platform/files/kinds.ts";
import { optional } from "../../../platform/text.ts";
import { dateOrder } from "./dates.ts";
import { type Entry, entryOf, type RowOptions } from "./entry.ts";
import type { Row } from "./formats/format.ts";
import { type ImportedFormat, TEXT_FORMATS } from "./formats/formats.ts";
import { readWorkbook } from "./formats/xlsx.ts";
import { readYamlList } from "./formats/yaml.ts";
import { byFirstDay, bySubmission } from "./order.ts";

/** A file is decided in memory, and this bounds how much it takes. */
const MAX_ROWS = 200_000;

export const rowOptions = z.object({
  domain: optional(domainName).describe("For rows that name none. Default: the key's only domain, or general."),
  dateOrder: optional(dateOrder).describe("How to read a date such as 01/02/2027: day first, or month first."),
});

/** In a query string, where its name alone means yes. */
export const switchedOn = z.stringbool({ truthy: ["true", "1", "yes", ""] }).optional();

export const remarks = z.object({
  ignoredColumns: z.array(z.string()).optional().describe("Columns that hold values and name no field."),
  warnings: z.array(z.string()).optional().describe("Rows that are not stored as written, and files not read."),
});

export interface ImportedFile {
  /** What it is said to be. A workbook is known by what it holds. */
  format: ImportedFormat;
  bytes: Uint8Array;
  charset?: string | undefined;
}

/** How a folder is read, which an import and an apply do differently. */
type FolderReader = (zip: Uint8Array) => AsyncIterable<Row>;

export async function readEntries(
  caller: Caller,
  file: ImportedFile,
  options: RowOptions,
  findings: Findings,
  readFolder: FolderReader,
): Promise<Entry[]> {
  const isFolder = formatOf(file) === "zip";
  const entries: Entry[] = [];
  for await (const row of isFolder ? readFolder(file.bytes) : rowsIn(file, findings)) {
    findings.attempt(row.place, () => entries.push(entryOf(caller, row, options, findings)));
    if (entries.length > MAX_ROWS) {
      throw new Refusal("too_large", `body: has more than ${MAX_ROWS.toLocaleString("en")} rows. Send it in parts.`);
    }
  }
  // An empty tenant's export is empty too, so this is no fault.
  if (!isFolder && entries.length === 0) findings.warn("body", "holds no corrections.");
  return byFirstDay(isFolder ? bySubmission(entries) : entries);
}

/** The rows of a file that is no folder. */
export function rowsIn(file: ImportedFile, findings: Findings): AsyncIterable<Row> {
  const { bytes, charset } = file;
  const format = formatOf(file);
  if (format === "xlsx" || format === "zip") return readWorkbook(bytes, findings);
  const doubt = doubtAbout(bytes, { charset });
  if (doubt) findings.warn("body", doubt);
  const text = findings.attempt("body", () => decodeExactly(bytes, { charset })) ?? "";
  return format === "yaml" ? readYamlList(text, findings) : TEXT_FORMATS[format].read(text, findings);
}

function formatOf({ format, bytes }: ImportedFile): ImportedFormat {
  const kind = kindIn(bytes);
  if (kind === "xlsx") return kind;
  // What is left of a damaged workbook is a zip.
  if (!kind || (kind === "zip" && (format === "zip" || format === "xlsx"))) return format;
  throw notRead(kind, "An import is CSV, .xlsx, JSON, YAML, Markdown, or a folder sent as application/zip.");
}
