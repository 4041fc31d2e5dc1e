import type { Sql } from "../../platform/database/database.ts";

export interface Item {
  itemId: string;
  /** Null: it is gone, or no longer to be found. */
  text: string | null;
  scope: string;
  subject: string | null;
}

/** A kind of item that is found by meaning. A memory declares it, and enqueues `embed` whenever one changes. */
export interface Embeddable {
  kind: string;
  /** Readies up to `limit` more changes for `changesAfter`, if they are not in order by themselves. */
  prepare?(db: Sql, limit: number): Promise<void>;
  /**
   * The items that changed after `cursor`, or from the beginning, in the order that their changes committed, each
   * with the cursor that follows it. Read from an index, so that the cost is that of the page.
   */
  changesAfter(db: Sql, cursor: string | undefined, limit: number): Promise<(Item & { cursor: string })[]>;
  /**
   * For a kind that is searched one scope at a time, and only in the store: the scopes that are too large to scan.
   * Writing its vectors raises no revision, and an item that is deleted takes its vector along, by `removeVectors`.
   */
  largeScopes?(db: Sql): Promise<string[]>;
}
