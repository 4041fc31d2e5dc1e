import type { Column, SQL } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { z } from "zod";
import type { Sql } from "../../platform/database/database.ts";

/** What one import keeps track of. */
export interface Arrival {
  tx: Sql;
  warn(message: string): void;
  /** The tenant's own actors, such as the operator, by subject and name. */
  residents: Map<string, string>;
  /** The file's ids for those. */
  actorIds: Map<string, string>;
}

/** What a table's columns do not say about how its rows travel. A file is an admin's word, so it is checked as input. */
export interface Rule<Table extends PgTable = PgTable, Row = Table["$inferSelect"]> {
  /** The rows to export. Default: all. */
  only?: SQL;
  /** Where the order of rows says something. Default: that of an identity column, if any. */
  order?: readonly Column[];
  /** Columns that the file does not have. They take their defaults, or what `prepare` gives them. */
  without?: readonly (keyof Row & string)[];
  /** Narrower than the column's type. A JSON column must have one. */
  fields?: { [Field in keyof Row]?: z.ZodType };
  /** A row as it is to be stored, or nothing to skip it. It may refuse. */
  prepare?(row: Row, arrival: Arrival): Row | undefined;
  /** An unused tenant may have rows here too, so they do not stand in an import's way. This says how the two meet. */
  beside?: SQL;
  before?(tx: Sql, rows: readonly Row[]): Promise<void>;
  /** Makes what is derived from the rows, such as their search entries. */
  after?(tx: Sql, rows: readonly Row[]): Promise<void>;
  /** By what is wrong with them, the rows that contradict others. It is asked once all are stored. */
  faults?: Record<string, SQL>;
}

export function rule<Table extends PgTable>(table: Table, given: Rule<Table>): [PgTable, Rule] {
  return [table, given as Rule];
}
