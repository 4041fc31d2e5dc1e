import { and, eq, sql } from "drizzle-orm";
import { searchEntries, searchShelves } from "../../../drizzle/schema/search.ts";
import { anyOf } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import type { Context } from "../context.ts";
import { visibleTo } from "../subjects.ts";
import { keyOf, type Place, type SearchKind } from "./collection.ts";
import { matchKeywords } from "./keywords.ts";
import { matchMeaning } from "./meaning.ts";
import { around, rank } from "./rank.ts";
import { isConvincing, isRelevant, overlapOf } from "./relevance.ts";
import { termsOf } from "./terms.ts";
import { speakerOf } from "./turns.ts";

export interface SearchRequest {
  kind: SearchKind;
  collectionIds: readonly string[];
  query: string;
  limit: number;
  /** Whose entries are searched beside those of nobody. */
  subject?: string | null;
  /** Of two entries that match alike, the newer goes first. */
  recency?: boolean;
}

export interface Hit {
  collectionId: string;
  entryId: string;
  text: string;
  /** From 0 to 1. It orders the hits of one search. */
  score: number;
  /** The cosine, or without vectors the share of words in common. */
  similarity: number;
  /** Good enough to enter a prompt unasked. */
  relevant: boolean;
  /** Good enough to be given as the answer. */
  convincing: boolean;
}

/** Keywords and meaning each put forward this many entries beyond the limit. */
const SPARE = 20;

/** Ranks entries by keywords, meaning and recency. A model that fails makes it `degraded`, and never fails it. */
export async function search(ctx: Context, request: SearchRequest): Promise<{ hits: Hit[]; degraded: boolean }> {
  const { kind, collectionIds, query, limit, subject, recency = false } = request;
  const shelves = await ctx.db
    .select()
    .from(searchShelves)
    .where(
      and(
        anyOf(searchShelves.collectionId, collectionIds),
        eq(searchShelves.kind, kind),
        visibleTo(searchShelves.subject, subject),
      ),
    );
  if (shelves.length === 0) return { hits: [], degraded: false };

  const [{ keywords, places: matching }, { found: meaning, degraded }] = await Promise.all([
    matchKeywords(ctx, shelves, [...new Set(termsOf(query))], limit + SPARE),
    matchMeaning(ctx, shelves, query, limit + SPARE),
  ]);
  const seen = new Set<string>();
  async function candidatesAt(wanted: readonly Place[]) {
    const places = wanted.filter((place) => !seen.has(keyOf(place)) && seen.add(keyOf(place)));
    const [entries, cosines] = await Promise.all([readAt(ctx.db, places), meaning?.measure(places)]);
    return entries.map((entry) => ({
      ...entry,
      counts: new Map(Object.entries(entry.counts).filter(([term]) => keywords.holders.has(term))),
      cosine: cosines?.get(keyOf(entry)),
    }));
  }

  const options = { related: meaning?.related ?? 0, recency, turns: kind === "note" };
  const candidates = await candidatesAt([...matching, ...(meaning?.places ?? [])]);
  if (options.turns) {
    const best = rank(candidates, keywords, { ...options, turns: false }).slice(0, limit);
    candidates.push(...(await candidatesAt(best.filter(({ text }) => speakerOf(text)).flatMap(around))));
  }

  const collectionOf = new Map(shelves.map((shelf) => [shelf.shelfId, shelf.collectionId]));
  const hits = rank(candidates, keywords, options)
    .slice(0, limit)
    .map((hit) => ({
      collectionId: collectionOf.get(hit.shelfId) as string,
      entryId: hit.entryId,
      text: hit.text,
      score: hit.score,
      similarity: Math.min(1, hit.cosine ?? overlapOf(keywords, hit)),
      relevant: isRelevant(keywords, hit, meaning?.related),
      convincing: isConvincing(keywords, hit, meaning?.related),
    }));
  return { hits, degraded };
}

async function readAt(db: Sql, places: readonly Place[]) {
  if (places.length === 0) return [];
  const { shelfId, position, entryId, text, counts, length, writtenAt } = searchEntries;
  return db
    .select({ shelfId, position, entryId, text, counts, length, writtenAt })
    .from(searchEntries)
    .where(sql`ctid = any(array(
      select (select ctid from search_entries held where (held.shelf_id, held.position) = (place."shelfId", place.position))
      from json_to_recordset(${JSON.stringify(places)}::json) as place ("shelfId" uuid, position int)))`);
}
