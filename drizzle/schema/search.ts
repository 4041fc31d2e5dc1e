import { sql } from "drizzle-orm";
import { bigint, index, integer, jsonb, pgTable, primaryKey, smallint, text, unique, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

export const SEARCH_KINDS = ["note", "topic", "page"] as const;

/**
 * The part of a collection that belongs to one subject, or to none. A search reads only the shelves that it may see, so
 * other subjects' entries cost it nothing and sway none of its scores. A writer holds its shelf's row until it commits.
 */
export const searchShelves = pgTable(
  "search_shelves",
  {
    tenantId: tenantId(),
    shelfId: uuid().notNull().defaultRandom(),
    collectionId: text().notNull(),
    kind: text({ enum: SEARCH_KINDS }).notNull(),
    subject: text(),
    entries: integer().notNull(),
    /** Of all its entries together, in terms. */
    length: bigint({ mode: "number" }).notNull(),
    lastPosition: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.shelfId] }),
    unique("search_shelves_by_collection")
      .on(table.tenantId, table.collectionId, table.kind, table.subject)
      .nullsNotDistinct(),
    index("search_shelves_by_subject").on(table.tenantId, table.subject).where(sql`subject is not null`),
    tenantIsolation(),
  ],
);

/** An entry's text never changes: a new text takes a new position, so a vector cannot be that of an older one. */
export const searchEntries = pgTable(
  "search_entries",
  {
    tenantId: tenantId(),
    shelfId: uuid().notNull(),
    position: integer().notNull(),
    entryId: text().notNull(),
    text: text().notNull(),
    /** How often each term occurs. */
    counts: jsonb().$type<Record<string, number>>().notNull(),
    length: integer().notNull(),
    writtenAt: instant().notNull(),
    /** Its place in the line for a vector. Zero until the `embed` job has seen it. */
    turn: bigint({ mode: "number" }).notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.shelfId, table.position] }),
    // Partial, or a planner without statistics may take either for the primary key.
    index("search_entries_by_id").on(table.tenantId, table.entryId).where(sql`entry_id <> ''`),
    index("search_entries_by_turn").on(table.tenantId, table.turn).where(sql`turn >= 0`),
    tenantIsolation(),
  ],
);

/** How many of a shelf's entries hold a term. */
export const searchTerms = pgTable(
  "search_terms",
  { tenantId: tenantId(), shelfId: uuid().notNull(), term: text().notNull(), entries: integer().notNull() },
  (table) => [primaryKey({ columns: [table.tenantId, table.shelfId, table.term] }), tenantIsolation()],
);

/** Which entries hold a term. Read backwards, the key gives first those that it says most about, newest first. */
export const searchPostings = pgTable(
  "search_postings",
  {
    tenantId: tenantId(),
    shelfId: uuid().notNull(),
    term: text().notNull(),
    /** The term's share of the entry, in thousandths. */
    density: smallint().notNull(),
    position: integer().notNull(),
  },
  (table) => [
    primaryKey({
      name: "search_postings_by_term",
      columns: [table.tenantId, table.shelfId, table.term, table.density, table.position],
    }),
    tenantIsolation(),
  ],
);
