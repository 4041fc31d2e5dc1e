import { and, sql } from "drizzle-orm";
import { searchTerms } from "../../../drizzle/schema/search.ts";
import { anyOf } from "../../platform/database/bulk.ts";
import type { TenantHandle } from "../../platform/database/database.ts";
import type { Place, Shelf } from "./collection.ts";
import { FULL_DENSITY } from "./postings.ts";
import { type Keywords, rarityOf, SATURATION } from "./rank.ts";
import { onShelves } from "./shelves.ts";

/** All that one search reads of the postings, however large the collection. The rarest terms are read in full. */
const POSTINGS_READ = 4000;
/** A longer query is searched by its rarest terms. */
const MOST_TERMS = 48;

/** How common the query's terms are, and the entries that seem to match them best. */
export async function matchKeywords(
  handle: TenantHandle,
  shelves: readonly Shelf[],
  terms: readonly string[],
  limit: number,
): Promise<{ keywords: Keywords; places: Place[] }> {
  const { shelfId, term, entries } = searchTerms;
  const lists = await handle.db
    .select({ shelfId, term, entries })
    .from(searchTerms)
    .where(
      and(
        onShelves(
          shelfId,
          shelves.map((shelf) => shelf.shelfId),
        ),
        anyOf(term, terms),
      ),
    );
  const holders = new Map<string, number>();
  for (const list of lists) holders.set(list.term, (holders.get(list.term) ?? 0) + list.entries);
  const size = shelves.reduce((sum, shelf) => sum + shelf.entries, 0);
  const keywords = {
    asked: Math.min(terms.length, MOST_TERMS),
    holders: new Map([...holders].sort((a, b) => a[1] - b[1]).slice(0, MOST_TERMS)),
    size,
    meanLength: shelves.reduce((sum, shelf) => sum + shelf.length, 0) / size || 1,
  };
  if (lists.length === 0) return { keywords, places: [] };

  const reads = shareOut(lists.filter((list) => keywords.holders.has(list.term))).map((list) => ({
    ...list,
    rarity: rarityOf(holders.get(list.term) ?? 0, size),
  }));
  // BM25 as far as a density tells it. The entries that this picks are then scored in full.
  const halfway = (SATURATION * FULL_DENSITY) / keywords.meanLength / 2;
  const places = await handle.inIndexOrder().execute<Record<string, unknown> & Place>(sql`
    select "shelfId", position
    from json_to_recordset(${JSON.stringify(reads)}::json) as list ("shelfId" uuid, term text, take int, rarity float8),
      lateral (
        select position, density from search_postings
        where shelf_id = list."shelfId" and term = list.term
        order by density desc, position desc limit list.take
      ) as posting
    group by "shelfId", position
    order by sum(rarity * density / (density + ${halfway}::float8)) desc, position desc
    limit ${limit}`);
  return { keywords, places };
}

/** Gives each list an equal share of what is left, shortest first, so that what one does not need goes to the rest. */
function shareOut<List extends { entries: number }>(lists: readonly List[]): (List & { take: number })[] {
  let left = POSTINGS_READ;
  return lists
    .toSorted((a, b) => a.entries - b.entries)
    .map((list, i) => {
      const take = Math.min(list.entries, Math.max(1, Math.floor(left / (lists.length - i))));
      left -= take;
      return { ...list, take };
    });
}
