import { pages } from "../../../drizzle/schema/wiki.ts";
import type { Context } from "../../core/context.ts";
import { search } from "../../core/search/search.ts";
import { anyOf } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { groundsIn } from "./markdown/citations.ts";
import { splitFrontMatter } from "./markdown/front-matter.ts";
import { readPassage } from "./markdown/split.ts";
import { ANSWERS } from "./packs.ts";
import { changedGrounds } from "./pages/grounds.ts";
import type { PageSummary } from "./pages/page.ts";
import { summariesOf, withContent } from "./pages/read.ts";
import { collectionOf, pageIdOf } from "./pages/write.ts";
import { rewriteReferences } from "./query/references.ts";
import type { Vault } from "./vault.ts";

export interface Passage {
  pageId: string;
  path: string;
  title: string;
  version: number;
  subject: string | null;
  /** The page's title and the headings that the passage stands under. */
  heading: string;
  text: string;
  /** From 0 to 1. */
  score: number;
  /** Good enough to enter a prompt unasked. */
  relevant: boolean;
  /** Good enough to be given as the answer. */
  convincing: boolean;
  /** It is of an answer that was saved from other pages. */
  isSaved: boolean;
}

/**
 * A vault's passages for a query, best first, among the pages that may be shown for `subject`. A saved answer repeats
 * its question and so outranks its own pages: once one of them has changed, it is left out.
 */
export async function findPassages(
  ctx: Context,
  vault: Vault,
  request: { query: string; limit: number; subject?: string | null },
): Promise<{ passages: Passage[]; degraded: boolean }> {
  const { kind, collectionId } = collectionOf(vault);
  const { hits, degraded } = await search(ctx, { kind, collectionIds: [collectionId], recency: false, ...request });
  if (hits.length === 0) return { passages: [], degraded };

  const ids = hits.map(({ entryId }) => pageIdOf(entryId));
  const found = await summariesOf(ctx.db, vault, anyOf(pages.pageId, ids));
  const saved = await savedAnswersAmong(ctx.db, vault, found);
  const passages = hits.flatMap(({ entryId, text: whole, score, relevant, convincing }) => {
    const page = found.find(({ pageId }) => pageId === pageIdOf(entryId));
    if (!page || saved.get(page) === "stale") return [];
    const { pageId, path, title, version, subject } = page;
    const isSaved = saved.has(page);
    // Its numbers in brackets stand for its own citations, and would pass for those of the next answer.
    const passage = readPassage(isSaved ? rewriteReferences(whole, () => "") : whole);
    return { pageId, path, title, version, subject, ...passage, score, relevant, convincing, isSaved };
  });
  return { passages, degraded };
}

async function savedAnswersAmong(db: Sql, vault: Vault, found: PageSummary[]) {
  const saved = new Map<PageSummary, "fresh" | "stale">();
  const answers = found.filter(({ type }) => type === ANSWERS.type);
  for await (const [page, content] of withContent(db, answers)) {
    const { frontMatter } = splitFrontMatter(content);
    if (groundsIn(frontMatter).length === 0) continue;
    saved.set(page, (await changedGrounds(db, vault, frontMatter)).length > 0 ? "stale" : "fresh");
  }
  return saved;
}

/** A passage as corrections should judge it: its heading often says what its sentences are about. */
export const withHeading = ({ heading, text }: Pick<Passage, "heading" | "text">) => `# ${heading}\n\n${text}`;
