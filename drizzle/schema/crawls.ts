import { sql } from "drizzle-orm";
import { bigint, boolean, foreignKey, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, now, textList } from "./columns.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";
import { inVault } from "./wiki.ts";

export const CRAWL_STATUSES = ["running", "done", "cancelled", "failed"] as const;
export const CRAWL_PAGE_STATUSES = ["waiting", "new", "changed", "unchanged", "gone", "skipped", "failed"] as const;

const counter = () => integer().notNull().default(0);

/** One for each vault and start URL. Each time that it goes through the site is a round. */
export const crawls = pgTable(
  "crawls",
  {
    tenantId: tenantId(),
    crawlId: text().notNull(),
    vaultId: text().notNull(),
    url: text().notNull(),
    /** The target of its job, so that a tenant's crawls of one host never overlap. */
    host: text().notNull(),
    app: text().notNull(),
    /** Those of the key that asked, which bound the job too. Null: every domain. */
    domains: text().array(),
    under: text().notNull(),
    maxPages: integer().notNull(),
    maxDepth: integer().notNull(),
    /** Between the end of a round and the next. 0: there is no next. */
    intervalSeconds: integer().notNull(),
    /** How many of the facts that it proposes may wait for review at once. */
    maxFacts: integer().notNull().default(500),
    /** Of those facts. Null: as their sources imply. */
    domain: text(),
    round: counter(),
    status: text({ enum: CRAWL_STATUSES }).notNull().default("running"),
    reason: text(),
    warnings: textList(),
    robots: text(),
    robotsReadAt: instant(),
    /** Its URL was a page, and not a sitemap. */
    followsLinks: boolean().notNull().default(false),
    /** How many pages this round has queued. */
    found: counter(),
    bytes: bigint({ mode: "number" }).notNull().default(0),
    /** Requests in a row that the site was in no state to answer. */
    failures: counter(),
    /** The site has asked for no request before this. */
    notBefore: instant(),
    createdAt: instant().notNull().default(now),
    startedAt: instant().notNull().default(now),
    finishedAt: instant(),
    nextRoundAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.crawlId] }),
    inVault("crawls_vault", table),
    index("crawls_by_vault").on(table.tenantId, table.vaultId, table.createdAt),
    index("crawls_by_host").on(table.tenantId, table.host),
    tenantIsolation(),
  ],
);

/** The URLs of the latest round. Only those of tracked pages outlast it. */
export const crawlPages = pgTable(
  "crawl_pages",
  {
    tenantId: tenantId(),
    crawlId: text().notNull(),
    /** A URL can be too long for an index. */
    urlDigest: text().notNull(),
    url: text().notNull(),
    /** The `start` is either of the others, as its reply will show. */
    kind: text({ enum: ["start", "sitemap", "page"] }).notNull(),
    /** `missing` is `gone` once the round has shown that the site is up. */
    status: text({ enum: [...CRAWL_PAGE_STATUSES, "missing"] })
      .notNull()
      .default("waiting"),
    reason: text(),
    depth: integer().notNull(),
    /** Redirects and canonical links that led here. */
    hops: counter(),
    /** What it shares with the other URLs of a possible trap. */
    family: text(),
    /** The URL that it was skipped for. */
    canonical: text(),
    /** As a sitemap gives it in this round. */
    lastmod: text(),
    /** It has a source and was drafted, so every round asks for it, linked or not. */
    isTracked: boolean().notNull().default(false),
    /** No facts have been proposed from its text as it now is. */
    awaitsFacts: boolean().notNull().default(false),
    /** This and the rest are of the last time that it was read. */
    readAt: instant(),
    readLastmod: text(),
    etag: text(),
    lastModified: text(),
    sourceHash: text(),
    textDigest: text(),
    links: textList(),
    foundAt: instant().notNull().default(now),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.crawlId, table.urlDigest] }),
    foreignKey({
      name: "crawl_pages_crawl",
      columns: [table.tenantId, table.crawlId],
      foreignColumns: [crawls.tenantId, crawls.crawlId],
    }).onDelete("cascade"),
    index("crawl_pages_in_turn").on(table.tenantId, table.crawlId, table.status, table.depth, table.foundAt),
    index("crawl_pages_awaiting_facts")
      .on(table.tenantId, table.crawlId, table.status, table.depth, table.foundAt)
      .where(sql`awaits_facts`),
    index("crawl_pages_by_text").on(table.tenantId, table.crawlId, table.textDigest),
    index("crawl_pages_by_family").on(table.tenantId, table.crawlId, table.family),
    tenantIsolation(),
  ],
);
