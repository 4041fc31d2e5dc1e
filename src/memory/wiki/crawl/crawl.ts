import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { CRAWL_PAGE_STATUSES, CRAWL_STATUSES, crawlPages, crawls } from "../../../../drizzle/schema/crawls.ts";
import { domainName } from "../../../core/domains.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { optional, requiredText, webUrl } from "../../../platform/text.ts";

export type Crawl = typeof crawls.$inferSelect;
export type CrawlPage = typeof crawlPages.$inferSelect;

export const DEFAULTS = {
  under: "/",
  maxPages: 2000,
  maxDepth: 20,
  intervalSeconds: 86_400,
  maxFacts: 500,
  domain: null,
};
/** The depth of a tracked page that nothing has led to in this round. It comes last, and its links are not followed. */
export const UNLISTED = 1000;
const INTERVAL = { least: 60, most: 365 * 86_400 };

export const crawlRequest = z.object({
  url: webUrl.describe("A sitemap or a start page. Only its origin is crawled."),
  under: optional(requiredText(2000).startsWith("/", "must be a path, such as /help/")).describe(
    "Take only pages whose path starts with this. Default: as it was, or /.",
  ),
  maxPages: optional(z.int().min(1).max(20_000)).describe("Default: as it was, or 2,000."),
  maxDepth: optional(z.int().min(1).max(100)).describe("Links from the start page. Default: as it was, or 20."),
  intervalSeconds: optional(
    z
      .int()
      .max(INTERVAL.most)
      .refine((seconds) => seconds === 0 || seconds >= INTERVAL.least, `must be 0, or at least ${INTERVAL.least}`),
  ).describe("From the end of one round to the next. 0: only when asked. Default: as it was, or a day."),
  maxFacts: optional(z.int().min(0).max(10_000)).describe(
    "How many of the facts that it proposes may wait for review at once. 0: it proposes none. Default: as it was, or 500.",
  ),
  domain: optional(domainName).describe("Of those facts. Default: as it was, or general, or else the vault's first."),
});

export const crawlPageStatus = z.enum(CRAWL_PAGE_STATUSES);

export const crawlRecord = z.object({
  crawlId: z.string(),
  vaultId: z.string(),
  url: z.string(),
  under: z.string(),
  maxPages: z.int(),
  maxDepth: z.int(),
  intervalSeconds: z.int(),
  maxFacts: z.int(),
  domain: z.string().nullable(),
  round: z.int().describe("How many times it has been started. The fields that follow are of the latest."),
  status: z.enum(CRAWL_STATUSES),
  reason: z.string().nullable().describe("Why it failed."),
  warnings: z.array(z.string()).describe("What it left out, such as for a limit."),
  pages: z.record(crawlPageStatus, z.int()).describe("How many pages have each status."),
  pendingDrafts: z.int().describe("Of any round."),
  startedAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
  nextRoundAt: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
});

export const crawlPageRecord = z.object({
  url: z.string(),
  status: crawlPageStatus,
  reason: z.string().nullable().describe("Why it is gone, was skipped or failed."),
});

export const identified = ({ crawlId }: Pick<Crawl, "crawlId">) => eq(crawls.crawlId, crawlId);
export const pagesIn = ({ crawlId }: Pick<Crawl, "crawlId">) => eq(crawlPages.crawlId, crawlId);
export const thePage = (page: CrawlPage) => and(pagesIn(page), eq(crawlPages.urlDigest, page.urlDigest));

/** Locks a crawl if its round is still running. If not, it was cancelled or deleted, and a step's work is dropped. */
export async function lockRunning(tx: Sql, crawl: Crawl): Promise<Crawl | undefined> {
  const [now] = await tx.select().from(crawls).where(identified(crawl)).for("no key update");
  return now?.status === "running" && now.round === crawl.round ? now : undefined;
}
