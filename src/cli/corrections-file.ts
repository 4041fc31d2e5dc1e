import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { blob } from "node:stream/consumers";
import { type Command, Option } from "commander";
import type { Input } from "../client/index.ts";
import { kindOfName, notRead } from "../platform/files/kinds.ts";
import { UsageError } from "./failure.ts";
import { requireUploadable, STANDARD_STREAM } from "./file-transfer.ts";
import { recognise } from "./import-tenant.ts";
import type { Line } from "./terminal.ts";

export const FORMATS = {
  jsonl: { mediaType: "application/x-ndjson", extensions: [".jsonl", ".ndjson"] },
  csv: { mediaType: "text/csv", extensions: [".csv", ".tsv"] },
  markdown: { mediaType: "text/markdown", extensions: [".md", ".markdown"] },
  zip: { mediaType: "application/zip", extensions: [".zip"] },
};
/** These are read, and never written. */
const IMPORTED = {
  ...FORMATS,
  json: { mediaType: "application/json", extensions: [".json"] },
  xlsx: { mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", extensions: [".xlsx"] },
  yaml: { mediaType: "application/yaml", extensions: [".yaml", ".yml"] },
  // Excel's "Unicode Text".
  csv: { ...FORMATS.csv, extensions: [...FORMATS.csv.extensions, ".txt"] },
};

type Format = keyof typeof IMPORTED;

const FORMAT_NAMES = Object.keys(IMPORTED) as Format[];

export type FileFlags = Pick<Input<"POST /import">, "domain" | "dateOrder"> & { format?: Format; charset?: string };

/** The argument and options of a command that sends a file of corrections. */
export function takingFile(command: Command): Command {
  return command
    .argument("[path]", "a file, a folder, or - for standard input", STANDARD_STREAM)
    .addOption(new Option("--format <format>", "default: by the file's extension").choices(FORMAT_NAMES))
    .option("--charset <name>", "of a file that is neither UTF-8 nor Western, such as windows-1251")
    .option("--domain <domain>", "for rows that name none")
    .option("--date-order <order>", "how to read a date like 03/04/2027: dmy or mdy");
}

export function remarksOn({
  ignoredColumns = [],
  warnings = [],
}: {
  ignoredColumns?: string[];
  warnings?: string[];
}): Line[] {
  return [
    ignoredColumns.length > 0 && `Ignored columns: ${ignoredColumns.join(", ")}.`,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}

interface Source {
  chunks: AsyncIterable<Uint8Array>;
  isTenant: boolean;
  /** Zero if it is not known. */
  size: number;
}

/** Undefined for a folder. */
export async function openSource(path: string, format: Format | undefined): Promise<Source | undefined> {
  const isStandard = path === STANDARD_STREAM;
  if (isStandard && process.stdin.isTTY && !format) throw unknownFormat(path);
  const file = isStandard ? undefined : await stat(path);
  if (file?.isDirectory()) return undefined;
  return { ...(await recognise(isStandard ? process.stdin : createReadStream(path))), size: file?.size ?? 0 };
}

export async function folderUpload(path: string, isRead: (name: string) => boolean, update: (doing: string) => void) {
  const { zipFolder } = await import("./zip-folder.ts");
  const body = await zipFolder(path, isRead, (done, all) => update(`Packed ${done} of ${all} files`));
  requireUploadable(body.size);
  return { mediaType: FORMATS.zip.mediaType, body };
}

export async function fileUpload(source: Source, path: string, { format: given, charset }: FileFlags) {
  const format = given ?? formatOf(path, IMPORTED);
  if (!format) throw unknownFormat(path);
  requireUploadable(source.size);
  const body = await blob(source.chunks);
  requireUploadable(body.size);
  return { mediaType: IMPORTED[format].mediaType + (charset ? `; charset=${charset}` : ""), body };
}

function unknownFormat(path: string): UsageError {
  const kind = kindOfName(path);
  if (kind) return new UsageError(notRead(kind, "An import is CSV, .xlsx, JSON, YAML, Markdown or a folder.").message);
  const problem =
    path === STANDARD_STREAM ? "Name a file, or read standard input" : `The name ${path} does not tell its format`;
  return new UsageError(`${problem}: pass --format with one of ${FORMAT_NAMES.join(", ")}.`);
}

export function formatOf<Name extends Format>(
  path: string,
  formats: Record<Name, { extensions: string[] }>,
): Name | undefined {
  return (Object.keys(formats) as Name[]).find((name) =>
    formats[name].extensions.includes(extname(path).toLowerCase()),
  );
}
