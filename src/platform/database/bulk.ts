import { type Column, getTableColumns, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Sql } from "./database.ts";

/** Keeps each statement's JSON, and the pause to serialise it, small. */
const ROWS_PER_STATEMENT = 1000;

export function* batches<T>(items: readonly T[], size = ROWS_PER_STATEMENT): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** `column in (…)` with one parameter, however many values there are. */
export function anyOf(column: Column, values: readonly string[]): SQL {
  return sql`${column} = any(${sql.param(values)}::text[])`;
}

export const columnName = (field: string) => sql.identifier(toSnakeCase(field));

/** The action, for `on conflict`, that gives these fields of the stored row the new one's values. */
export function overwriting(fields: readonly string[]): SQL {
  const assignments = fields.map(columnName).map((name) => sql`${name} = excluded.${name}`);
  return sql`do update set ${sql.join(assignments, sql`, `)}`;
}

/**
 * Inserts rows in order, passing them as one JSON parameter: far cheaper than a parameter per value.
 * Every row must have the fields of the first; the other columns take their defaults.
 */
export async function insertMany<Table extends PgTable>(
  db: Sql,
  table: Table,
  rows: readonly Table["$inferInsert"][],
  onConflict: SQL = sql``,
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const columns = Object.entries(getTableColumns(table)).filter(([field]) => field in first);
  const names = sql.join(
    columns.map(([field]) => columnName(field)),
    sql`, `,
  );
  const shape = sql.raw(columns.map(([field, column]) => `"${field}" ${column.getSQLType()}`).join(", "));
  for (const batch of batches(rows)) {
    await db.execute(sql`
      insert into ${table} (${names})
      select * from json_to_recordset(${JSON.stringify(batch)}::json) as given (${shape})
      ${onConflict}`);
  }
}

/** Deletes rows and says how many, without sending them back. */
export async function deleteCounting(db: Sql, table: PgTable, which: SQL | undefined): Promise<number> {
  const [gone] = await db.execute<{ count: number }>(sql`
    with gone as (delete from ${table} where ${which} returning 1) select count(*)::int as count from gone`);
  return gone?.count ?? 0;
}
