import type { SEARCH_KINDS, searchShelves } from "../../../drizzle/schema/search.ts";

export type SearchKind = (typeof SEARCH_KINDS)[number];

/** What is searched together: an agent's notes, a session's topics or a vault's pages. */
export interface Collection {
  kind: SearchKind;
  collectionId: string;
}

export type Shelf = typeof searchShelves.$inferSelect;

/** Where an entry stands. Entries that were written one after the other have positions that follow each other. */
export interface Place {
  shelfId: string;
  position: number;
}

/** A place as one string, which is also the id of the entry's vector. */
export const keyOf = ({ shelfId, position }: Place) => `${shelfId}:${position}`;

export function placeOf(key: string): Place {
  const [shelfId = "", position] = key.split(":");
  return { shelfId, position: Number(position) };
}
