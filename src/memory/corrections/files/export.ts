import type { SQL } from "drizzle-orm";
import { z } from "zod";
import { outcomes } from "../../../../drizzle/schema/outcomes.ts";
import type { Context } from "../../../core/context.ts";
import { inDomains } from "../../../core/domains.ts";
import { everyPage } from "../../../core/paging.ts";
import { type FileToPack, zipOf } from "../../../platform/files/zip.ts";
import { paced } from "../../../platform/pace.ts";
import { optional } from "../../../platform/text.ts";
import type { Correction } from "../correction.ts";
import { listFeedback } from "../feedback.ts";
import { correctionFilter, matching, pageOfCorrections } from "../read.ts";
import { AUDIT_FILE, FEEDBACK_FOLDER, OUTCOMES_FILE } from "./formats/folder-files.ts";
import type { TextFormat } from "./formats/format.ts";
import { FORMATS, type Format, TEXT_FORMATS } from "./formats/formats.ts";
import { exportAudit } from "./history/audit.ts";
import { writeFeedback } from "./history/feedback.ts";
import { exportOutcomes } from "./history/outcomes.ts";

export const exportOptions = correctionFilter.pick({ domain: true, status: true }).extend({
  format: optional(z.enum(FORMATS)).describe("zip is a MemoSprout folder, with its history. Default: jsonl."),
});

/** A file of any size, read from the database a page at a time as the client takes it. */
export function exportFile(
  ctx: Context,
  format: Format,
  filter: z.output<typeof correctionFilter>,
): AsyncIterable<string | Uint8Array> {
  // Outside the generators, so that a refusal comes before the reply has begun.
  const wanted = matching(ctx.caller, filter);
  return format === "zip"
    ? zipOf(folderOf(ctx, wanted, filter.domain))
    : textOf(TEXT_FORMATS[format], correctionPages(ctx, wanted));
}

async function* textOf(format: TextFormat, pages: AsyncIterable<Correction[]>): AsyncGenerator<string> {
  if (format.opening) yield format.opening;
  for await (const page of pages) {
    let text = "";
    for await (const correction of paced(page)) text += format.write(correction);
    if (text) yield text;
  }
}

async function* folderOf(ctx: Context, wanted: SQL | undefined, domain?: string): AsyncGenerator<FileToPack> {
  for await (const page of correctionPages(ctx, wanted)) {
    for (const correction of page) {
      yield { path: `${correction.correctionId}.md`, chunks: [TEXT_FORMATS.markdown.write(correction)] };
    }
  }
  for await (const page of everyPage((request) => listFeedback(ctx, { domain }, request))) {
    for (const item of page)
      yield { path: `${FEEDBACK_FOLDER}/${item.feedbackId}.json`, chunks: [writeFeedback(item)] };
  }
  yield { path: AUDIT_FILE, chunks: jsonArrayOf(auditPages(ctx, wanted)) };
  yield {
    path: OUTCOMES_FILE,
    chunks: jsonArrayOf(exportOutcomes(ctx, inDomains(outcomes.domain, ctx.caller, domain))),
  };
}

function correctionPages(ctx: Context, wanted: SQL | undefined): AsyncIterable<Correction[]> {
  return everyPage((request) => pageOfCorrections(ctx, wanted, request));
}

async function* auditPages(ctx: Context, wanted: SQL | undefined): AsyncGenerator<object[]> {
  for await (const page of correctionPages(ctx, wanted)) yield await exportAudit(ctx, page);
}

async function* jsonArrayOf(pages: AsyncIterable<object[]>): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const page of paced(pages)) {
    if (page.length === 0) continue;
    yield `${separator}\n${page.map((item) => JSON.stringify(item)).join(",\n")}`;
    separator = ",";
  }
  yield "\n]\n";
}
