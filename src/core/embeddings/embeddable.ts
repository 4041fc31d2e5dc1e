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
  /**
   * The items that changed after `cursor`, or from the beginning, in the order that their changes committed, each
   * with the cursor that follows it. Read from an index, so that the cost is that of the page.
   */
  changesAfter(db: Sql, cursor: string | undefined, limit: number): Promise<(Item & { cursor: string })[]>;
}
