import { type SQL, sql } from "drizzle-orm";
import { tenants } from "../../../drizzle/schema/tenancy.ts";
import type { Context } from "../../core/context.ts";
import { columnName } from "../../platform/database/bulk.ts";
import { spooled } from "../../platform/files/spool.ts";
import { endLine, HEADER_LINE } from "./file.ts";
import { requireWholeTenant } from "./stage.ts";
import { CARRIED, type Carried } from "./tables.ts";

/** Lines are fetched in pieces, so that a fetch takes 8 MB at most, however large the rows are. */
const PIECE_BYTES = 16_384;
const PIECES_PER_FETCH = 500;

/** The tenant as it is at one moment. Its transaction lasts as long as the database takes, not the download. */
export function exportTenant(ctx: Context): AsyncIterable<Uint8Array> {
  requireWholeTenant(ctx);
  return spooled(async (write) => {
    await ctx.outcomes.flush(ctx.tenant.tenantId);
    await ctx.transaction(async (tx) => {
      await tx.execute(sql`select set_config('timezone', 'UTC', true), set_config('jit', 'off', true)`);
      // One cursor for all the tables, since one statement reads one snapshot.
      await tx.execute(sql`declare pieces no scroll cursor for ${allPieces()}`.inlineParams());
      await write(Buffer.from(HEADER_LINE));
      let rows = 0;
      for (;;) {
        const pieces = await tx.execute<{ starts: boolean; encoded: string }>(
          sql.raw(`fetch ${PIECES_PER_FETCH} from pieces`),
        );
        if (pieces.length === 0) return write(Buffer.from(endLine(rows)));
        rows += pieces.filter((piece) => piece.starts).length;
        await write(Buffer.concat(pieces.map((piece) => Buffer.from(piece.encoded, "base64"))));
      }
    });
  });
}

function allPieces(): SQL {
  const settings = linesOf("tenants", sql`select settings from ${tenants}`);
  const tables = [...CARRIED.values()].map((carried) => linesOf(carried.name, rowsOf(carried)));
  // The offset has each line made once, and not again for each of its pieces.
  return sql`
    select start = 1 as starts, encode(substring(line from start for ${PIECE_BYTES}), 'base64') as encoded
    from (${sql.join([settings, ...tables], sql` union all `)} offset 0) as lines,
      generate_series(1, length(line), ${PIECE_BYTES}) as start`;
}

function rowsOf({ table, columns, only = sql`true`, order = [] }: Carried): SQL {
  const names = columns.map(([field]) => columnName(field));
  const ordered = order.length > 0 ? sql`order by ${sql.join([...order], sql`, `)}` : sql``;
  return sql`select ${sql.join(names, sql`, `)} from ${table} where ${only} ${ordered}`;
}

function linesOf(name: string, rows: SQL): SQL {
  const opening = `{"table":"${name}","row":`;
  return sql`select convert_to(${opening} || to_json(each_row) || E'}\\n', 'UTF8') as line from (${rows}) as each_row`;
}
