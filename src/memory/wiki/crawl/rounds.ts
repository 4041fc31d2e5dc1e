import { and, asc, eq, inArray, isNotNull, lt, ne, sql } from "drizzle-orm";
import { crawlPages, crawls } from "../../../../drizzle/schema/crawls.ts";
import { vaults } from "../../../../drizzle/schema/wiki.ts";
import type { Context } from "../../../core/context.ts";
import { scheduleOnce } from "../../../core/jobs/outbox.ts";
import { holdOffDeletion } from "../../../core/tenants/hold.ts";
import { broadcast } from "../../../core/webhooks/emit.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { MAX_REDIRECTS } from "../../../platform/outbound.ts";
import { type Crawl, identified, lockRunning, pagesIn, UNLISTED } from "./crawl.ts";
import { queueStart } from "./frontier.ts";

/** Starts over from the crawl's URL. The transaction must hold its row. */
export async function beginRound(tx: Sql, crawl: Crawl): Promise<void> {
  await tx.delete(crawlPages).where(and(pagesIn(crawl), eq(crawlPages.isTracked, false)));
  await tx
    .update(crawlPages)
    .set({ kind: "page", status: "waiting", reason: null, depth: UNLISTED, hops: 0, lastmod: null, canonical: null })
    .where(pagesIn(crawl));
  await queueStart(tx, crawl);
  await tx
    .update(crawls)
    .set({
      ...{ round: crawl.round + 1, status: "running", reason: null, warnings: [], robotsReadAt: null },
      ...{ found: await tx.$count(crawlPages, pagesIn(crawl)), bytes: 0, failures: 0 },
      ...{ startedAt: new Date().toISOString(), finishedAt: null, nextRoundAt: null },
    })
    .where(identified(crawl));
}

/** A round that fails is followed by another too. The transaction must hold the crawl's row. */
export async function endRound(tx: Sql, crawl: Crawl, status: Crawl["status"], reason?: string): Promise<void> {
  const repeats = crawl.intervalSeconds > 0 && status !== "cancelled";
  const nextRoundAt = repeats ? new Date(Date.now() + crawl.intervalSeconds * 1000).toISOString() : null;
  await tx
    .update(crawls)
    .set({ status, reason, robots: null, finishedAt: new Date().toISOString(), nextRoundAt })
    .where(identified(crawl));
  // Nothing has shown that the site was up.
  await tx
    .update(crawlPages)
    .set({ status: "failed" })
    .where(and(pagesIn(crawl), eq(crawlPages.status, "missing")));
  if (status !== "failed") return;
  const { crawlId, vaultId, host, round } = crawl;
  const [vault] = await tx.select({ domains: vaults.domains }).from(vaults).where(eq(vaults.vaultId, vaultId));
  await broadcast(tx, "crawl.failed", vault?.domains ?? null, { crawlId, vaultId, host, round, reason, nextRoundAt });
}

/** Does work on a crawl in one transaction, unless its round has ended meanwhile. */
export function whileRunning(ctx: Context, crawl: Crawl, work: (tx: Sql, now: Crawl) => Promise<unknown>) {
  return ctx.transaction(async (tx) => {
    await holdOffDeletion(tx);
    const now = await lockRunning(tx, crawl);
    if (now) await work(tx, now);
  });
}

/** The crawl whose turn it is on a host, and how long the host has asked any of them to wait. */
export async function turnOn(db: Sql, host: string): Promise<{ crawl?: Crawl; waitSeconds: number }> {
  const all = await db.select().from(crawls).where(eq(crawls.host, host)).orderBy(asc(crawls.startedAt));
  const notBefore = Math.max(0, ...all.map((each) => (each.notBefore ? Date.parse(each.notBefore) : 0)));
  return { crawl: all.find(({ status }) => status === "running"), waitSeconds: (notBefore - Date.now()) / 1000 };
}

/** Begins the next round on a host if it is due, and says so. If not, the job starts again when it is. */
export function beginDueRound(ctx: Context, host: string): Promise<boolean> {
  return ctx.transaction(async (tx) => {
    await holdOffDeletion(tx);
    const [first] = await tx
      .select()
      .from(crawls)
      .where(and(eq(crawls.host, host), isNotNull(crawls.nextRoundAt)))
      .orderBy(asc(crawls.nextRoundAt))
      .limit(1)
      .for("no key update");
    if (!first?.nextRoundAt) return false;
    const isDue = Date.parse(first.nextRoundAt) <= Date.now();
    await (isDue ? beginRound(tx, first) : scheduleOnce(tx, "crawl-host", first.nextRoundAt, host));
    return isDue;
  });
}

/** Queues again the pages that gave way to a URL which then made no page. Returns whether there were any. */
export async function requeueUnreplaced(tx: Sql, crawl: Crawl): Promise<boolean> {
  const kept = and(pagesIn(crawl), eq(crawlPages.isTracked, true), ne(crawlPages.status, "missing"));
  const gaveWay = and(pagesIn(crawl), eq(crawlPages.status, "skipped"), isNotNull(crawlPages.canonical));
  const isUnreplaced = sql`${crawlPages.canonical} not in (select url from ${crawlPages} where ${kept})`;
  const requeued = await tx
    .update(crawlPages)
    .set({ status: "waiting", reason: null, canonical: null, hops: MAX_REDIRECTS })
    .where(and(gaveWay, lt(crawlPages.hops, MAX_REDIRECTS), isUnreplaced))
    .returning({ url: crawlPages.url });
  return requeued.length > 0;
}

/** A site of which no page can be read is down, whatever its server says of each. */
export async function hasReadAny(db: Sql, crawl: Crawl): Promise<boolean> {
  const wasRead = and(ne(crawlPages.kind, "sitemap"), inArray(crawlPages.status, ["new", "changed", "unchanged"]));
  const read = await db
    .select({ url: crawlPages.url })
    .from(crawlPages)
    .where(and(pagesIn(crawl), wasRead))
    .limit(1);
  return read.length > 0;
}
