import { type Column, getTableColumns, getTableName, is } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { getTableConfig, PgTable } from "drizzle-orm/pg-core";
import { z } from "zod";
import * as agents from "../../../drizzle/schema/agents.ts";
import * as analytics from "../../../drizzle/schema/analytics.ts";
import * as audit from "../../../drizzle/schema/audit.ts";
import * as blocks from "../../../drizzle/schema/blocks.ts";
import * as conversations from "../../../drizzle/schema/conversations.ts";
import * as corrections from "../../../drizzle/schema/corrections.ts";
import * as crawls from "../../../drizzle/schema/crawls.ts";
import * as embeddings from "../../../drizzle/schema/embeddings.ts";
import * as erasures from "../../../drizzle/schema/erasures.ts";
import * as ingests from "../../../drizzle/schema/ingests.ts";
import * as jobs from "../../../drizzle/schema/jobs.ts";
import * as notes from "../../../drizzle/schema/notes.ts";
import * as outcomes from "../../../drizzle/schema/outcomes.ts";
import * as proposals from "../../../drizzle/schema/proposals.ts";
import * as search from "../../../drizzle/schema/search.ts";
import * as settings from "../../../drizzle/schema/settings.ts";
import * as sources from "../../../drizzle/schema/sources.ts";
import * as tenancy from "../../../drizzle/schema/tenancy.ts";
import * as traffic from "../../../drizzle/schema/traffic.ts";
import * as transfers from "../../../drizzle/schema/transfers.ts";
import * as webhooks from "../../../drizzle/schema/webhooks.ts";
import * as wiki from "../../../drizzle/schema/wiki.ts";
import { schemaOf } from "./columns.ts";
import { CORE_RULES } from "./core-rules.ts";
import { MEMORY_RULES } from "./memory-rules.ts";
import type { Rule } from "./rule.ts";

const SCHEMA = [
  agents,
  analytics,
  audit,
  blocks,
  conversations,
  corrections,
  crawls,
  embeddings,
  erasures,
  ingests,
  jobs,
  notes,
  outcomes,
  proposals,
  search,
  settings,
  sources,
  tenancy,
  traffic,
  transfers,
  webhooks,
  wiki,
];

const REINDEXED = "The search is built again from the items, as the importing release reads them.";
const REEMBEDDED =
  "Vectors are of one deployment's model, and a space can claim the operator's trust. They are made again.";
const SENDS = "Its secret cannot leave, and a copy of a tenant must not call the original's receivers.";
const PASSING = "It serves requests that are under way in one deployment.";

/** The tables that do not travel, and why. All others do. */
export const LEFT_OUT: Record<string, string> = {
  tenants: "The name and the ceilings are the operator's. The settings travel by themselves.",
  api_keys: "A key names one tenant in a database, and a file must not plant one.",
  secrets: "They are never given back.",
  analytics_logins: "They are roles of one Postgres cluster.",
  webhooks: SENDS,
  webhook_deliveries: SENDS,
  schedules: "They follow from the rows, and are set again.",
  vector_spaces: REEMBEDDED,
  embeddings: REEMBEDDED,
  search_shelves: REINDEXED,
  search_entries: REINDEXED,
  search_terms: REINDEXED,
  search_postings: REINDEXED,
  page_citations: "They are read off the pages again.",
  rate_windows: PASSING,
  idempotent_requests: PASSING,
  sealed_texts: PASSING,
  erased_subjects: PASSING,
  transfers: PASSING,
  transfer_pieces: PASSING,
};

export interface Carried extends Rule {
  table: PgTable;
  name: string;
  /** Those that the file has, by field. */
  columns: [field: string, column: Column][];
  /** Reads a row of the file, which has the columns' names in SQL. */
  row: z.ZodType<Record<string, unknown>>;
}

const RULES = new Map([...CORE_RULES, ...MEMORY_RULES]);

/** By name, each after the tables that it refers to. */
export const CARRIED = new Map<string, Carried>();
for (const table of SCHEMA.flatMap((file) => Object.values<unknown>(file))) if (is(table, PgTable)) carry(table);

function carry(table: PgTable): void {
  const name = getTableName(table);
  if (name in LEFT_OUT || CARRIED.has(name)) return;
  for (const key of getTableConfig(table).foreignKeys) carry(key.reference().foreignTable);

  const rule = RULES.get(table) ?? {};
  const all = Object.entries<Column>(getTableColumns(table));
  // The numbers of an identity column are shared by all tenants, so only their order travels.
  const numbered = all.flatMap(([, column]) => (column.generatedIdentity ? column : []));
  const columns = all.filter(
    ([field, column]) => field !== "tenantId" && !numbered.includes(column) && !rule.without?.includes(field),
  );
  CARRIED.set(name, { order: numbered, ...rule, table, name, columns, row: rowSchema(name, columns, rule) });
}

/** A column that is younger than the file is left to its default, so one that is added must have one. */
function rowSchema(name: string, columns: Carried["columns"], { fields }: Rule): Carried["row"] {
  const shape = columns.map(([field, column]) => {
    const value = fields?.[field] ?? schemaOf(field, column) ?? z.never(`is of a type that ${name} has no rule for`);
    const stored = column.notNull ? value : value.nullable();
    return [toSnakeCase(field), column.notNull && !column.hasDefault ? stored : stored.optional()];
  });
  const fieldOf = new Map(columns.map(([field]) => [toSnakeCase(field), field]));
  return z
    .strictObject(Object.fromEntries(shape))
    .transform((row) => Object.fromEntries(Object.entries(row).map(([column, value]) => [fieldOf.get(column), value])));
}
