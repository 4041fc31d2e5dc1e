import { z } from "zod";
import type { Context } from "../../core/context.ts";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import { countProposals } from "../../memory/corrections/proposals/read.ts";
import {
  type Crawl,
  crawlPageRecord,
  crawlPageStatus,
  crawlRequest,
  crawlRecord as roundRecord,
} from "../../memory/wiki/crawl/crawl.ts";
import * as manage from "../../memory/wiki/crawl/manage.ts";
import * as read from "../../memory/wiki/crawl/read.ts";
import { findVault, vaultId } from "../../memory/wiki/vault.ts";
import { givenId, optional } from "../../platform/text.ts";
import { deleted, operation } from "../operation.ts";

const byId = z.object({ vaultId, crawlId: givenId });

type Address = z.infer<typeof byId>;

const find = async ({ db, caller }: Context, { vaultId, crawlId }: Address) =>
  read.findCrawl(db, await findVault(db, caller, vaultId), crawlId);

const crawlRecord = roundRecord.extend({
  pendingFacts: z.int().describe("How many of the facts that it has proposed wait for review."),
});

const toRecord = async (ctx: Context, crawl: Crawl) => ({
  ...(await read.describeCrawl(ctx.db, crawl)),
  pendingFacts: await countProposals(ctx, { crawlId: crawl.crawlId }),
});

const describe = async (ctx: Context, address: Address) => toRecord(ctx, await find(ctx, address));

export const startCrawl = operation({
  summary: "Crawl a site into a vault",
  description:
    "It runs in the background. Each page becomes a tracked source, named by its URL, and a draft, and its facts are proposed for review. The same `url` again starts the next round of the same crawl, which fetches only what has changed.",
  method: "post",
  path: "/vaults/:vaultId/crawls",
  role: "agent",
  input: crawlRequest.extend({ vaultId }),
  output: crawlRecord,
  status: 202,
  creates: true,
  handle: async (ctx, { vaultId, ...request }) =>
    describe(ctx, { vaultId, crawlId: await manage.startCrawl(ctx, vaultId, request) }),
});

export const listCrawls = operation({
  summary: "List a vault's crawls, newest first",
  method: "get",
  path: "/vaults/:vaultId/crawls",
  role: "agent",
  input: z.object({ vaultId, ...pageRequest.shape }),
  output: z.object({ crawls: z.array(crawlRecord), nextCursor }),
  async handle(ctx, { vaultId, ...page }) {
    const { items, nextCursor } = await read.listCrawls(ctx.db, await findVault(ctx.db, ctx.caller, vaultId), page);
    const crawls: z.infer<typeof crawlRecord>[] = [];
    for (const crawl of items) crawls.push(await toRecord(ctx, crawl));
    return { crawls, nextCursor };
  },
});

export const getCrawl = operation({
  summary: "See how far a crawl is, or how it ended",
  method: "get",
  path: "/vaults/:vaultId/crawls/:crawlId",
  role: "agent",
  input: byId,
  output: crawlRecord,
  handle: describe,
});

export const listCrawlPages = operation({
  summary: "List what a crawl's latest round made of each URL",
  method: "get",
  path: "/vaults/:vaultId/crawls/:crawlId/pages",
  role: "agent",
  input: byId.extend({ status: optional(crawlPageStatus), ...pageRequest.shape }),
  output: z.object({ pages: z.array(crawlPageRecord), nextCursor }),
  async handle(ctx, input) {
    const { items, nextCursor } = await read.listCrawlPages(ctx.db, await find(ctx, input), input);
    return { pages: items.map((page) => crawlPageRecord.parse(page)), nextCursor };
  },
});

export const cancelCrawl = operation({
  summary: "Stop a crawl, and its later rounds",
  description: "What it has drafted stays. Starting it again asks only for what is missing or has changed.",
  method: "post",
  path: "/vaults/:vaultId/crawls/:crawlId/cancel",
  role: "agent",
  input: byId,
  output: crawlRecord,
  async handle(ctx, { vaultId, crawlId }) {
    await manage.cancelCrawl(ctx, vaultId, crawlId);
    return describe(ctx, { vaultId, crawlId });
  },
});

export const deleteCrawl = operation({
  summary: "Stop a crawl, and delete its record",
  description: "Its drafts, pages and sources stay, and are no longer fetched.",
  method: "delete",
  path: "/vaults/:vaultId/crawls/:crawlId",
  role: "agent",
  input: byId,
  output: deleted,
  async handle(ctx, { vaultId, crawlId }) {
    await manage.deleteCrawl(ctx, vaultId, crawlId);
    return { deleted: crawlId };
  },
});
