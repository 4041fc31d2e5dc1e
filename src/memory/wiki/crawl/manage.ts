import { and, eq } from "drizzle-orm";
import type { z } from "zod";
import { crawls } from "../../../../drizzle/schema/crawls.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Context } from "../../../core/context.ts";
import { domainWithin } from "../../../core/domain-scope.ts";
import { enqueue } from "../../../core/jobs/outbox.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { randomId } from "../../../platform/digest.ts";
import { Refusal } from "../../../platform/errors.ts";
import { lockVault } from "../vault.ts";
import { addressOf } from "./addresses.ts";
import { type Crawl, type crawlRequest, DEFAULTS, identified } from "./crawl.ts";
import { findCrawl } from "./read.ts";
import { beginRound, endRound } from "./rounds.ts";

/** Creates the vault's crawl of a URL, or starts its next round now. One that is running goes on, with the new limits. */
export function startCrawl(ctx: Context, vaultId: string, request: z.output<typeof crawlRequest>): Promise<string> {
  const url = addressOf(request.url);
  if (!url) throw new Refusal("invalid_input", "url: must have at most 2,000 characters once it is encoded.");
  ctx.outbound.requirePublic(url, "url");
  return ctx.transaction(async (tx) => {
    const vault = await lockVault(tx, ctx.caller, vaultId);
    const ofUrl = and(eq(crawls.vaultId, vaultId), eq(crawls.url, url));
    const [known] = await tx.select().from(crawls).where(ofUrl).for("no key update");
    const was = known ?? DEFAULTS;
    const { maxPages = was.maxPages, maxDepth = was.maxDepth, intervalSeconds = was.intervalSeconds } = request;
    const wanted = {
      ...{ maxPages, maxDepth, intervalSeconds, app: ctx.caller.app },
      maxFacts: request.maxFacts ?? was.maxFacts,
      domain: request.domain ? domainWithin(ctx.caller, vault.domains, request.domain) : was.domain,
      under: request.under ? new URL(new URL(url).origin + request.under).pathname : was.under,
      domains: ctx.caller.domains && [...ctx.caller.domains],
    };
    const fresh = { ...wanted, crawlId: randomId("crawl"), vaultId, url, host: new URL(url).host };
    const saving = known ? tx.update(crawls).set(wanted).where(identified(known)) : tx.insert(crawls).values(fresh);
    const [crawl] = (await saving.returning()) as [Crawl];
    if (known?.status !== "running") await beginRound(tx, crawl);
    await announce(ctx, tx, crawl, known ? "restarted" : "created");
    return crawl.crawlId;
  });
}

/** Stops the round that is running, and those to come. */
export function cancelCrawl(ctx: Context, vaultId: string, crawlId: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    await findCrawl(tx, await lockVault(tx, ctx.caller, vaultId), crawlId);
    const [crawl] = (await tx.update(crawls).set({ nextRoundAt: null }).where(identified({ crawlId })).returning()) as [
      Crawl,
    ];
    if (crawl.status === "running") await endRound(tx, crawl, "cancelled");
    await announce(ctx, tx, crawl, "cancelled");
  });
}

export function deleteCrawl(ctx: Context, vaultId: string, crawlId: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    const crawl = await findCrawl(tx, await lockVault(tx, ctx.caller, vaultId), crawlId);
    await tx.delete(crawls).where(identified(crawl));
    await announce(ctx, tx, crawl, "deleted");
  });
}

/** The job is woken for an ending too, since it may be sitting out a long `Retry-After`. */
async function announce(ctx: Context, tx: Sql, { crawlId, vaultId, host }: Crawl, action: string): Promise<void> {
  await enqueue(tx, "crawl-host", [host]);
  await recordAudit(tx, ctx.caller, [{ targetType: "crawl", targetId: crawlId, action, after: { vaultId, host } }]);
}
