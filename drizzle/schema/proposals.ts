import { boolean, foreignKey, index, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";
import { sources } from "./sources.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

/** A sentence, an item or a cell of a source, with the heading, the row and the column that it stands under. */
export interface QuotedPassage {
  headings: string[];
  labels: string[];
  text: string;
}

/** The facts that Errata has proposed from a source. A row outlasts its review, so that no passage is proposed twice. */
export const proposals = pgTable(
  "proposals",
  {
    tenantId: tenantId(),
    correctionId: text().notNull(),
    sourceId: text().notNull(),
    /** Null: someone asked for it. */
    crawlId: text(),
    passages: jsonb().$type<QuotedPassage[]>().notNull(),
    /** A version of the source has lacked one of its passages since it was proposed. */
    hasLapsed: boolean().notNull().default(false),
    proposedAt: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.correctionId] }),
    foreignKey({
      name: "proposals_source",
      columns: [table.tenantId, table.sourceId],
      foreignColumns: [sources.tenantId, sources.sourceId],
    }).onDelete("cascade"),
    index("proposals_by_source").on(table.tenantId, table.sourceId),
    index("proposals_by_crawl").on(table.tenantId, table.crawlId, table.proposedAt),
    tenantIsolation(),
  ],
);
