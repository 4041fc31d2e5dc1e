import type { Command } from "commander";
import type { Crawl, Input, Vault } from "../../client/index.ts";
import { collect, FULL_PAGE } from "../../client/lists.ts";
import { EXIT } from "../failure.ts";
import { PATIENTLY } from "../file-transfer.ts";
import { counted, type Line, present, table, withProgress } from "../terminal.ts";
import { openVault } from "./vault-named.ts";

type CrawlFlags = Pick<
  Input<"POST /vaults/:vaultId/crawls">,
  "under" | "maxPages" | "maxDepth" | "maxFacts" | "domain"
> & {
  interval?: number;
  wait: boolean;
};

export async function crawl(vault: string, url: string, flags: CrawlFlags, command: Command): Promise<void> {
  const { wait, interval: intervalSeconds, ...limits } = flags;
  const { errata, vaultId } = await openVault(command, vault);
  const wiki = errata.vault(vaultId);
  const started = await wiki.crawl(url, { ...limits, intervalSeconds });
  if (!wait) return present(command, started, ({ crawlId }) => [`Started ${crawlId}.`]);
  const ended = await withProgress("Waiting for a worker", (update) =>
    wiki.crawled(started.crawlId, { timeoutMs: Infinity, onProgress: (now) => update(`Crawling: ${progressOf(now)}`) }),
  );
  present(command, ended, describe);
  if (ended.status !== "done") process.exitCode = EXIT.failed;
}

export async function showCrawls(vault: string, crawlId: string | undefined, _: object, command: Command) {
  const { errata, vaultId } = await openVault(command, vault);
  if (!crawlId) {
    return present(command, await errata.call("GET /vaults/:vaultId/crawls", { vaultId }), ({ crawls }) => [
      crawls.length === 0 && "No crawls.",
      ...table(crawls.map((each) => [each.crawlId, each.status, `${each.url}: ${each.reason ?? progressOf(each)}`])),
    ]);
  }
  const found = await errata.call("GET /vaults/:vaultId/crawls/:crawlId", { vaultId, crawlId });
  const listing = errata.pages("GET /vaults/:vaultId/crawls/:crawlId/pages", { vaultId, crawlId, limit: FULL_PAGE });
  const urls = await collect(listing, ({ pages }) => pages);
  present(command, { ...found, urls }, () => [
    ...table(urls.map(({ status, url, reason }) => [status, reason ? `${url}: ${reason}` : url])),
    ...describe(found),
  ]);
}

export async function cancelCrawl(vault: string, crawlId: string, _: object, command: Command): Promise<void> {
  const { errata, vaultId } = await openVault(command, vault);
  present(command, await errata.vault(vaultId).cancelCrawl(crawlId), () => [`Cancelled ${crawlId}.`]);
}

export async function decideCrawl(
  vault: string,
  crawlId: string,
  decision: Parameters<Vault["decide"]>[1],
  command: Command,
) {
  const { errata, vaultId } = await openVault(command, vault);
  const wiki = errata.vault(vaultId);
  // A mistyped id would otherwise be a crawl with no drafts.
  await errata.call("GET /vaults/:vaultId/crawls/:crawlId", { vaultId, crawlId });
  const drafts = await wiki.drafts({ crawlId, status: "pending" });
  const result = await withProgress("Deciding", () => wiki.decide(drafts.reverse(), decision, PATIENTLY));
  present(command, result, ({ decided, refused }) => [
    `${decision.status === "approved" ? "Approved" : "Rejected"} ${counted(decided.length, "draft")}.`,
    ...refused.map(({ draftId, reason }) => `Left ${draftId}: ${reason}`),
  ]);
  if (result.refused.length > 0) process.exitCode = EXIT.blocked;
}

function progressOf({ pages }: Crawl): string {
  const counts = Object.entries(pages).flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
  return counts.join(", ") || "no pages";
}

function describe(crawl: Crawl): Line[] {
  const { crawlId, vaultId, status, reason, warnings, pendingDrafts, pendingFacts } = crawl;
  return [
    `${crawlId} (${status}): ${progressOf(crawl)}.`,
    reason,
    ...warnings.map((warning) => `Warning: ${warning}`),
    pendingDrafts > 0 &&
      `List its ${counted(pendingDrafts, "draft")} with: errata wiki drafts ${vaultId} --crawl ${crawlId}`,
    pendingDrafts > 0 && `Approve them all with: errata wiki approve ${vaultId} ${crawlId}`,
    pendingFacts > 0 && `Review its ${counted(pendingFacts, "proposed fact")} with: errata proposals list ${crawlId}`,
  ];
}
