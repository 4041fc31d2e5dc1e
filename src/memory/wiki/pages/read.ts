import { and, eq, type SQL } from "drizzle-orm";
import { pages } from "../../../../drizzle/schema/wiki.ts";
import type { Context } from "../../../core/context.ts";
import type { Page } from "../../../core/paging.ts";
import type { Visibility } from "../../../core/subjects.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { below, inPathOrder, type ListingRequest, readListing, readWholeListing, type Select } from "../listing.ts";
import { pathKey } from "../path.ts";
import type { Vault } from "../vault.ts";
import { type PageSummary, SUMMARY, type WikiPage } from "./page.ts";

/** The most that one query reads, which bounds both memory and the pause to receive it. */
const BATCH = { pages: 200, bytes: 1_000_000 };

export const pagesOf = ({ vaultId }: Pick<Vault, "vaultId">) => eq(pages.vaultId, vaultId);

/** Whatever the letter case and Unicode form of the path. Without `visible`, whoever's page it is. */
export async function findPage(
  db: Sql,
  vault: Vault,
  path: string,
  visible?: Visibility,
): Promise<WikiPage | undefined> {
  const [page] = await db
    .select()
    .from(pages)
    .where(and(pagesOf(vault), eq(pages.pathKey, pathKey(path)), visible?.(pages.subject)));
  return page;
}

/** Every page that meets a condition, without its content, in the order of their paths. */
export function summariesOf(db: Sql, vault: Vault, condition?: SQL): Promise<PageSummary[]> {
  return db
    .select(SUMMARY)
    .from(pages)
    .where(and(pagesOf(vault), condition))
    .orderBy(inPathOrder(pages.pathKey));
}

export function listPages(
  ctx: Context,
  vault: Vault,
  visible: Visibility,
  { folder, ...listing }: ListingRequest & { folder?: string },
): Promise<Page<PageSummary>> {
  const wanted = and(
    pagesOf(vault),
    folder ? below(pages.pathKey, pathKey(folder)) : undefined,
    visible(pages.subject),
  );
  return readListing(listing, pages.pathKey, wanted, selectSummaries(ctx));
}

/** Like `summariesOf`, for work on a whole vault. */
export function allPages(ctx: Context, vault: Vault, condition?: SQL): Promise<PageSummary[]> {
  return readWholeListing(pages.pathKey, and(pagesOf(vault), condition), selectSummaries(ctx));
}

function selectSummaries(ctx: Context): Select<PageSummary> {
  return ({ where, orderBy, limit }) =>
    ctx.inIndexOrder().select(SUMMARY).from(pages).where(where).orderBy(orderBy).limit(limit);
}

/** The same pages with their content, read a little at a time. One that has been deleted meanwhile is left out. */
export async function* withContent<Summary extends Pick<PageSummary, "pageId" | "bytes">>(
  db: Sql,
  summaries: readonly Summary[],
): AsyncGenerator<[page: Summary, content: string]> {
  for (const batch of bySize(summaries)) {
    const ids = batch.map(({ pageId }) => pageId);
    const rows = await db
      .select({ pageId: pages.pageId, content: pages.content })
      .from(pages)
      .where(anyOf(pages.pageId, ids));
    const contents = new Map(rows.map(({ pageId, content }) => [pageId, content]));
    for (const summary of batch) {
      const content = contents.get(summary.pageId);
      if (content !== undefined) yield [summary, content];
    }
  }
}

export function* bySize<Item extends { bytes: number }>(items: readonly Item[]): Generator<Item[]> {
  let batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    batch.push(item);
    bytes += item.bytes;
    if (batch.length < BATCH.pages && bytes < BATCH.bytes) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
