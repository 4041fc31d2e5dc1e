import { pages } from "../../../drizzle/schema/wiki.ts";
import type { Context } from "../../core/context.ts";
import { search } from "../../core/search/search.ts";
import { anyOf } from "../../platform/database/bulk.ts";
import { readPassage } from "./markdown/split.ts";
import { summariesOf } from "./pages/read.ts";
import { collectionOf, pageIdOf } from "./pages/write.ts";
import type { Vault } from "./vault.ts";

export interface Passage {
  pageId: string;
  path: string;
  title: string;
  subject: string | null;
  /** The page's title and the headings that the passage stands under. */
  heading: string;
  text: string;
  /** From 0 to 1. */
  score: number;
  /** Good enough to enter a prompt unasked. */
  relevant: boolean;
}

/** A vault's passages for a query, best first, among the pages that may be shown for `subject`. */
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
  const passages = hits.flatMap(({ entryId, text, score, relevant }) => {
    const page = found.find(({ pageId }) => pageId === pageIdOf(entryId));
    if (!page) return [];
    const { pageId, path, title, subject } = page;
    return { pageId, path, title, subject, ...readPassage(text), score, relevant };
  });
  return { passages, degraded };
}

/** A passage as corrections should judge it: its heading often says what its sentences are about. */
export const withHeading = ({ heading, text }: Pick<Passage, "heading" | "text">) => `# ${heading}\n\n${text}`;
