import { Refusal } from "../../../../platform/errors.ts";
import type { Findings } from "../../../../platform/files/findings.ts";
import { listZip } from "../../../../platform/files/zip.ts";
import { rowsOfPage } from "../formats/folder.ts";
import { formatInFolder, HIDDEN_FOLDER, kindOf } from "../formats/folder-files.ts";
import type { Row } from "../formats/format.ts";
import type { ImportedFormat } from "../formats/formats.ts";
import { rowsIn } from "../read.ts";

const MAX_FILE_MEGABYTES = 50;

/** Reads every file of a zipped folder whose name gives it a format, in the order of their paths. */
export async function* readKeptFolder(zip: Uint8Array, findings: Findings): AsyncGenerator<Row> {
  const files = await listZip(zip, (path) => (formatInFolder(path) ? MAX_FILE_MEGABYTES : 0));
  for (const { path, read } of files.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const format = formatInFolder(path);
    if (format === "markdown") {
      yield* rowsOfPage(path, await read(), findings);
    } else if (format) {
      yield* rowsOfFile(path, format, await read(), findings);
    } else if (kindOf(path) === "other" && !HIDDEN_FOLDER.test(path)) {
      findings.warn(path, "ignored, as its name gives no format that is read.");
    }
  }
}

async function* rowsOfFile(path: string, format: ImportedFormat, bytes: Uint8Array, findings: Findings) {
  try {
    for await (const row of rowsIn({ format, bytes }, findings.within(path))) {
      yield { ...row, place: `${path}, ${row.place}` };
    }
  } catch (error) {
    if (!(error instanceof Refusal) || error.options.details) throw error;
    findings.fault(path, error.message, error.code);
  }
}
