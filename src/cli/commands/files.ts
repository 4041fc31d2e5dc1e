import { type Command, Option } from "commander";
import type { Input } from "../../client/index.ts";
import { kindOf } from "../../memory/corrections/files/formats/folder-files.ts";
import { connect } from "../connect.ts";
import {
  type FileFlags,
  FORMATS,
  fileUpload,
  folderUpload,
  formatOf,
  openSource,
  remarksOn,
  takingFile,
} from "../corrections-file.ts";
import { UsageError } from "../failure.ts";
import { PATIENTLY, STANDARD_STREAM, saveDownload } from "../file-transfer.ts";
import { importTenant } from "../import-tenant.ts";
import { counted, megabytes, present, withProgress } from "../terminal.ts";

type ImportFlags = FileFlags & { dryRun?: true };
type ExportFlags = Input<"GET /export"> & { output?: string; all?: true };

export function fileCommands(program: Command): void {
  program.commandsGroup("Files:");

  takingFile(program.command("import"))
    .description("import corrections, a MemoSprout folder or a whole tenant: all of it, or nothing")
    .option("--dry-run", "check it and count, but save nothing")
    .action(importPath);

  program
    .command("export")
    .description("export corrections, or the whole tenant")
    .argument("[file]", "a file, or - for standard output", STANDARD_STREAM)
    .option("-o, --output <file>", "the same as [file]")
    .addOption(
      new Option("--format <format>", "default: by the file's extension, or jsonl").choices(Object.keys(FORMATS)),
    )
    .option("--domain <domain>", "default: every domain")
    .option("--status <status>", "default: every status")
    .addOption(
      new Option("--all", "every kind of memory, for `import` into an empty tenant").conflicts([
        "format",
        "domain",
        "status",
      ]),
    )
    .action(exportTo);
}

async function importPath(
  path: string,
  { format, charset, dryRun, ...flags }: ImportFlags,
  command: Command,
): Promise<void> {
  const errata = connect(command);
  const source = await openSource(path, format);
  if (source?.isTenant) {
    if (dryRun || Object.keys(flags).length > 0) {
      throw new UsageError("A whole tenant is imported as it is: without --domain, --date-order or --dry-run.");
    }
    return importTenant(errata, source.chunks, command);
  }

  const result = await withProgress("Reading", async (update) => {
    const upload = await (source
      ? fileUpload(source, path, { format, charset })
      : folderUpload(path, (name) => kindOf(name) !== "other", update));
    update(`Importing ${megabytes(upload.body.size)}`);
    return errata.call("POST /import", { ...flags, dryRun: dryRun && "true" }, { upload, ...PATIENTLY });
  });
  present(command, result, ({ imported, skipped, history, ...remarks }) => [
    dryRun
      ? `Would import ${counted(imported, "correction")} and skip ${skipped}. Nothing was saved.`
      : `Imported ${counted(imported, "correction")}, skipped ${skipped}.`,
    history &&
      `New history: ${Object.entries(history)
        .map(([kind, count]) => `${kind} ${count}`)
        .join(", ")}.`,
    ...remarksOn(remarks),
  ]);
}

async function exportTo(argument: string, { output, all, ...flags }: ExportFlags, command: Command): Promise<void> {
  const file = output ?? argument;
  const format = flags.format ?? (all ? undefined : formatOf(file, FORMATS)) ?? "jsonl";
  const toTerminal = file === STANDARD_STREAM && process.stdout.isTTY;
  if (toTerminal && format === "zip") throw new UsageError("A zip cannot be shown on a terminal. Name a file.");
  if (toTerminal && all) throw new UsageError("A whole tenant is too much for a terminal. Name a file.");
  const errata = connect(command);
  await saveDownload(command, { file, format }, () =>
    all ? errata.call("GET /export/all", {}, PATIENTLY) : errata.call("GET /export", { ...flags, format }, PATIENTLY),
  );
}
