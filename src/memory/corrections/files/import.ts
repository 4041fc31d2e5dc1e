import { z } from "zod";
import { Findings } from "../../../platform/files/findings.ts";
import type { CorrectionsContext } from "../context.ts";
import { changeCorrections } from "../lifecycle/change-set.ts";
import { type RawHistory, readFolder } from "./formats/folder.ts";
import { historyCounts, importHistory, readHistory } from "./history/history.ts";
import { rehearse } from "./long-change.ts";
import { merge } from "./merge.ts";
import { offersLast } from "./order.ts";
import { type ImportedFile, readEntries, remarks, rowOptions, switchedOn } from "./read.ts";
import { blockersFor } from "./restore.ts";

// Strict, because a misspelt dryRun would import for real.
export const importOptions = z.strictObject({
  ...rowOptions.shape,
  dryRun: switchedOn.describe("Gives the same reply, and stores nothing."),
});

export const importReply = z.object({
  imported: z.int(),
  skipped: z.int().describe("Rows whose correction was already stored."),
  history: historyCounts.optional().describe("What was new of a folder's history."),
  ...remarks.shape,
});

/** Stores all of a file, or refuses it and stores nothing. */
export async function importFile(
  ctx: CorrectionsContext,
  file: ImportedFile,
  options: z.output<typeof importOptions>,
): Promise<z.infer<typeof importReply>> {
  const findings = new Findings();
  let raw: RawHistory | undefined;
  const entries = await readEntries(ctx.caller, file, options, findings, (zip) => {
    raw = { audit: [], feedback: [], outcomes: [] };
    return readFolder(zip, raw, findings);
  });
  const history = raw && (await readHistory(ctx.caller, raw, { entries, domain: options.domain }, findings));
  findings.refuseIfFaulty();

  const ordered = entries.every(({ stated }) => stated.status) ? offersLast(entries) : entries;
  return (options.dryRun ? rehearse : changeCorrections)(ctx, async (changes) => {
    const { added, imported } = await merge(changes, ordered, findings, blockersFor(ctx));
    findings.refuseIfFaulty();
    const counts = history && (await importHistory(changes, history, added));
    return { imported, skipped: entries.length - imported, history: counts, ...findings.remarks };
  });
}
