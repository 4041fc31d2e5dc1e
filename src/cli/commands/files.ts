import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { blob, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import { ErrataError, type Input } from "../../client/index.ts";
import { connect } from "../connect.ts";
import { UsageError } from "../failure.ts";
import { counted, inertText, megabytes, present, withProgress } from "../terminal.ts";
import { writeWhole } from "../write-whole.ts";

const FORMATS = {
  jsonl: { mediaType: "application/x-ndjson", extensions: [".jsonl", ".ndjson"] },
  csv: { mediaType: "text/csv", extensions: [".csv", ".tsv"] },
  markdown: { mediaType: "text/markdown", extensions: [".md", ".markdown"] },
  zip: { mediaType: "application/zip", extensions: [".zip"] },
};

type Format = keyof typeof FORMATS;

type ImportFlags = Omit<Input<"POST /import">, "dryRun"> & { format?: Format; dryRun?: true };
type ExportFlags = Input<"GET /export"> & { output?: string };

const FORMAT_NAMES = Object.keys(FORMATS) as Format[];
const STANDARD_STREAM = "-";
/** The server's limit. It would hang up on a larger upload, which looks like an outage from here. */
const MAX_UPLOAD_BYTES = 50 * 2 ** 20;
/** A large file takes as long as it takes, and Ctrl-C ends the wait. */
const PATIENTLY = { timeoutMs: Infinity };

export function fileCommands(program: Command): void {
  program.commandsGroup("Files:");
  const formatOption = (fallback: string) => new Option("--format <format>", fallback).choices(FORMAT_NAMES);

  program
    .command("import")
    .description("import a file or a MemoSprout folder: all of it, or nothing")
    .argument("[path]", "a file, a folder, or - for standard input", STANDARD_STREAM)
    .addOption(formatOption("default: by the file's extension"))
    .option("--domain <domain>", "for rows that name none")
    .option("--date-order <order>", "how to read a date like 03/04/2027: dmy or mdy")
    .option("--dry-run", "check it and count, but save nothing")
    .action(importPath);

  program
    .command("export")
    .description("export corrections")
    .argument("[file]", "a file, or - for standard output", STANDARD_STREAM)
    .option("-o, --output <file>", "the same as [file]")
    .addOption(formatOption("default: by the file's extension, or jsonl"))
    .option("--domain <domain>", "default: every domain")
    .option("--status <status>", "default: every status")
    .action(exportTo);
}

async function importPath(path: string, { format, dryRun, ...flags }: ImportFlags, command: Command): Promise<void> {
  const errata = connect(command);
  const result = await withProgress("Reading", async (update) => {
    const file = await readSource(path, format, update);
    requireUploadable(file.body.size);
    update(`Importing ${megabytes(file.body.size)}`);
    const upload = { mediaType: FORMATS[file.format].mediaType, body: file.body };
    return errata.call("POST /import", { ...flags, dryRun: dryRun && "true" }, { upload, ...PATIENTLY });
  });
  present(command, result, ({ imported, skipped, history, ignoredColumns = [], warnings = [] }) => [
    dryRun
      ? `Would import ${counted(imported, "correction")} and skip ${skipped}. Nothing was saved.`
      : `Imported ${counted(imported, "correction")}, skipped ${skipped}.`,
    history &&
      `New history: ${Object.entries(history)
        .map(([kind, count]) => `${kind} ${count}`)
        .join(", ")}.`,
    ignoredColumns.length > 0 && `Ignored columns: ${ignoredColumns.join(", ")}.`,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ]);
}

async function readSource(
  path: string,
  given: Format | undefined,
  update: (doing: string) => void,
): Promise<{ format: Format; body: Blob }> {
  const source = path === STANDARD_STREAM ? undefined : await stat(path);
  if (source?.isDirectory()) {
    const { zipFolder } = await import("../zip-folder.ts");
    return { format: "zip", body: await zipFolder(path, (done, all) => update(`Packed ${done} of ${all} files`)) };
  }
  const format = given ?? formatOf(path);
  if (!format) {
    const problem = source ? `The name ${path} does not tell its format` : "Name a file, or read standard input";
    throw new UsageError(`${problem}: pass --format with one of ${FORMAT_NAMES.join(", ")}.`);
  }
  if (!source) return { format, body: await blob(process.stdin) };
  requireUploadable(source.size);
  return { format, body: new Blob([await readFile(path)]) };
}

function requireUploadable(bytes: number): void {
  if (bytes <= MAX_UPLOAD_BYTES) return;
  throw new UsageError(`This is ${megabytes(bytes)}, and an import may be ${megabytes(MAX_UPLOAD_BYTES)}. Split it.`);
}

async function exportTo(argument: string, { output, ...flags }: ExportFlags, command: Command): Promise<void> {
  const file = output ?? argument;
  const format = flags.format ?? formatOf(file) ?? "jsonl";
  const toTerminal = file === STANDARD_STREAM && process.stdout.isTTY;
  if (toTerminal && format === "zip") throw new UsageError("A zip cannot be shown on a terminal. Name a file.");
  const errata = connect(command);

  let bytes = 0;
  async function* download(update: (doing: string) => void): AsyncGenerator<Uint8Array> {
    const { body } = await errata.call("GET /export", { ...flags, format }, PATIENTLY);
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

  if (toTerminal) {
    process.stdout.write(inertText(await withProgress("Exporting", (update) => text(download(update)))));
  } else if (file === STANDARD_STREAM) {
    await withProgress("Exporting", (update) => pipeline(download(update), process.stdout, { end: false }));
  } else {
    await withProgress("Exporting", (update) => writeWhole(file, download(update)));
    present(command, { file, format, bytes }, () => [`Wrote ${counted(bytes, "byte")} to ${file}.`]);
  }
}

function formatOf(path: string): Format | undefined {
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extname(path).toLowerCase()));
}
