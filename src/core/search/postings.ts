import { sql } from "drizzle-orm";
import { type searchEntries, searchPostings, searchTerms } from "../../../drizzle/schema/search.ts";
import { batches, insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";

type Counted = Pick<typeof searchEntries.$inferSelect, "shelfId" | "position" | "counts" | "length">;

/** The density of a term that is all of its entry. */
export const FULL_DENSITY = 1000;

const ADD_TO_COUNT = sql`on conflict (tenant_id, shelf_id, term) do update set
  entries = search_terms.entries + excluded.entries`;

function postingsOf(entries: readonly Counted[]) {
  return entries.flatMap(({ shelfId, position, counts, length }) =>
    Object.entries(counts).map(([term, count]) => ({
      shelfId,
      term,
      density: Math.ceil((FULL_DENSITY * count) / length),
      position,
    })),
  );
}

/** Changes to how many entries hold each term. An import adds them all up first, so as to write each row once. */
export class TermTally {
  readonly #rows = new Map<string, { shelfId: string; term: string; entries: number }>();

  add(postings: readonly { shelfId: string; term: string }[], entries: 1 | -1): this {
    for (const { shelfId, term } of postings) {
      const row = this.#rows.get(shelfId + term) ?? { shelfId, term, entries: 0 };
      row.entries += entries;
      this.#rows.set(shelfId + term, row);
    }
    return this;
  }

  save(tx: Sql): Promise<void> {
    return insertMany(tx, searchTerms, [...this.#rows.values()], ADD_TO_COUNT);
  }
}

/** The caller holds the entries' shelves, and saves the tally. */
export async function addPostings(tx: Sql, entries: readonly Counted[], tally: TermTally): Promise<void> {
  const postings = postingsOf(entries);
  await insertMany(tx, searchPostings, postings);
  tally.add(postings, 1);
}

/** The caller holds the entries' shelves. A term goes with its last entry, so no word of a deleted text stays. */
export async function removePostings(tx: Sql, entries: readonly Counted[]): Promise<void> {
  for (const batch of batches(postingsOf(entries))) {
    await tx.execute(sql`
      delete from search_postings where ctid = any(array(
        select (
          select ctid from search_postings held
          where (held.shelf_id, held.term, held.density, held.position) =
            (gone."shelfId", gone.term, gone.density, gone.position))
        from json_to_recordset(${JSON.stringify(batch)}::json)
          as gone ("shelfId" uuid, term text, density smallint, position integer)))`);
    await new TermTally().add(batch, -1).save(tx);
    await tx.execute(sql`
      delete from search_terms
      where shelf_id = any(${sql.param([...new Set(batch.map((row) => row.shelfId))])}::uuid[])
        and term = any(${sql.param(batch.map((row) => row.term))}::text[])
        and entries = 0`);
  }
}
