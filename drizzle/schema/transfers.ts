import { foreignKey, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { bytea, instant, now, textList } from "./columns.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

/** Whole-tenant imports, from their first part until a day after. */
export const transfers = pgTable(
  "transfers",
  {
    tenantId: tenantId(),
    transferId: text().notNull(),
    createdAt: instant().notNull().default(now),
    expiresAt: instant().notNull(),
    /** Null until it is applied. */
    rows: jsonb().$type<Record<string, number>>(),
    warnings: textList(),
  },
  (table) => [primaryKey({ columns: [table.tenantId, table.transferId] }), tenantIsolation()],
);

/** The file as it was uploaded, each part cut into pieces that are small enough to read one at a time. */
export const transferPieces = pgTable(
  "transfer_pieces",
  {
    tenantId: tenantId(),
    transferId: text().notNull(),
    part: integer().notNull(),
    piece: integer().notNull(),
    /** Written and read as base64, which both drivers handle quickly. */
    bytes: bytea().notNull(),
  },
  (table) => [
    primaryKey({ name: "transfer_pieces_pk", columns: [table.tenantId, table.transferId, table.part, table.piece] }),
    foreignKey({
      name: "transfer_pieces_transfer",
      columns: [table.tenantId, table.transferId],
      foreignColumns: [transfers.tenantId, transfers.transferId],
    }).onDelete("cascade"),
    tenantIsolation(),
  ],
);
