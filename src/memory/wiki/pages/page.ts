import { getTableColumns } from "drizzle-orm";
import { z } from "zod";
import { pages } from "../../../../drizzle/schema/wiki.ts";
import { Refusal } from "../../../platform/errors.ts";
import { exactText } from "../../../platform/text.ts";

export const MAX_PAGE_BYTES = 1_000_000;

export type WikiPage = typeof pages.$inferSelect;

export const pageContent = exactText.refine(
  (text) => Buffer.byteLength(text) <= MAX_PAGE_BYTES,
  `must be at most ${MAX_PAGE_BYTES.toLocaleString("en")} bytes long`,
);

export const pageRecord = z.object({
  path: z.string(),
  title: z.string().describe("From the front matter, or else the opening heading, or else the file's name."),
  type: z.string().nullable(),
  description: z.string().nullable(),
  version: z.int(),
  subject: z.string().nullable(),
  updatedAt: z.iso.datetime(),
});

const { content, links, tenantId, ...summaryColumns } = getTableColumns(pages);

/** All of a page that is cheap to read. */
export const SUMMARY = summaryColumns;

export type PageSummary = Pick<WikiPage, keyof typeof SUMMARY>;

export function noSuchPage(path: string): Refusal {
  return new Refusal("not_found", `There is no page ${path}.`);
}
