import { and, asc, eq, inArray } from "drizzle-orm";
import { crawlPages, crawls } from "../../drizzle/schema/crawls.ts";
import { domainWithin } from "../core/domain-scope.ts";
import { sourceNamed } from "../core/sources/read.ts";
import { FACTS_PER_PAGE, proposeFacts } from "../memory/corrections/proposals/propose.ts";
import { countProposals } from "../memory/corrections/proposals/read.ts";
import { type Crawl, type CrawlPage, identified, pagesIn, thePage } from "../memory/wiki/crawl/crawl.ts";
import { whileRunning } from "../memory/wiki/crawl/rounds.ts";
import { refFor } from "../memory/wiki/ingest/refs.ts";
import type { Vault } from "../memory/wiki/vault.ts";
import { Refusal } from "../platform/errors.ts";
import type { FullContext } from "./runtime.ts";

/** After either, the other pages wait for a later round. */
const NO_ROOM = {
  waiting: "As many proposed facts wait for review as maxFacts allows. Decide them, and the next round proposes more.",
  ceiling: "The tenant has as many corrections as it may keep, so no more facts were proposed.",
};
const WITHOUT_MODEL = "The chat model failed, so some facts were proposed without it.";

const leavesNoRoom = (warning?: string) => warning === NO_ROOM.waiting || warning === NO_ROOM.ceiling;

/** Proposes the facts of one page that is new or has changed. Returns false if this round has no more to propose. */
export async function proposeFromNextPage(ctx: FullContext, vault: Vault, crawl: Crawl, signal: AbortSignal) {
  if (crawl.maxFacts === 0 || crawl.warnings.some(leavesNoRoom)) return false;
  const [page] = await ctx.db
    .select()
    .from(crawlPages)
    .where(
      and(
        pagesIn(crawl),
        eq(crawlPages.awaitsFacts, true),
        inArray(crawlPages.status, ["new", "changed", "unchanged"]),
      ),
    )
    // "changed" sorts first, as it should: such a page may have had its facts held.
    .orderBy(asc(crawlPages.status), asc(crawlPages.depth), asc(crawlPages.foundAt))
    .limit(1);
  if (!page) return false;

  const warning = await proposeFrom(ctx, vault, crawl, page, signal);
  await whileRunning(ctx, crawl, async (tx, now) => {
    if (!leavesNoRoom(warning)) await tx.update(crawlPages).set({ awaitsFacts: false }).where(thePage(page));
    if (warning)
      await tx
        .update(crawls)
        .set({ warnings: [...new Set([...now.warnings, warning])] })
        .where(identified(now));
  });
  return true;
}

/** Returns a warning, if there is one to give. */
async function proposeFrom(ctx: FullContext, vault: Vault, crawl: Crawl, page: CrawlPage, signal: AbortSignal) {
  const { crawlId } = crawl;
  const room = crawl.maxFacts - (await countProposals(ctx, { crawlId }));
  if (room <= 0) return NO_ROOM.waiting;
  try {
    const source = await sourceNamed(ctx.db, await refFor(ctx, vault, { url: page.url, digest: "" }));
    if (!source) return undefined;
    const domain = domainWithin(ctx.caller, source.domains, crawl.domain ?? undefined);
    const proposed = await proposeFacts(ctx, source, { domain, maxFacts: FACTS_PER_PAGE, room, crawlId, signal });
    if (proposed?.hasMore && proposed.correctionIds.length >= room) return NO_ROOM.waiting;
    return proposed?.degraded ? WITHOUT_MODEL : undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
    return error.code === "ceiling_reached"
      ? NO_ROOM.ceiling
      : `No facts were proposed from some pages. ${error.message}`;
  }
}
