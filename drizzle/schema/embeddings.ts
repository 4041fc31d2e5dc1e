import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  customType,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { tenantId, tenantIsolation } from "./tenancy.ts";

/** An HNSW index has one size, of at most 4,000. A vector is padded with zeros up to the next of these. */
export const INDEXED_SIZES = [384, 768, 1024, 1536, 3072, 4000];

/** Of no fixed size, so that tenants can use different models. */
const halfvec = customType<{ data: string }>({ dataType: () => "halfvec" });

export interface EmbeddingProgress {
  /** How far through the kind's changes the vectors reach. Only the kind's own memory can read it. */
  cursor: string;
  /** How many vectors the kind has. Left out for a kind that counts its own. */
  size?: number;
}

/** The models that a tenant has vectors of: one, or during a change the old and the new. */
export const vectorSpaces = pgTable(
  "vector_spaces",
  {
    tenantId: tenantId(),
    spaceId: text().notNull(),
    owner: text({ enum: ["tenant", "operator"] }).notNull(),
    model: text().notNull(),
    /** Null: the local model. */
    baseUrl: text(),
    timeoutMs: integer().notNull(),
    /** Null until the model has first answered. */
    dimensions: integer(),
    serving: boolean().notNull().default(false),
    progress: jsonb().$type<Record<string, EmbeddingProgress>>().notNull().default({}),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.spaceId] }),
    uniqueIndex("one_serving_space").on(table.tenantId).where(sql`serving`),
    tenantIsolation(),
  ],
);

export const embeddings = pgTable(
  "embeddings",
  {
    tenantId: tenantId(),
    spaceId: text().notNull(),
    kind: text().notNull(),
    itemId: text().notNull(),
    /** What a search narrows by, such as a correction's domain. */
    scope: text().notNull(),
    subject: text(),
    textHash: text().notNull(),
    /** The tenant's revision when this was written. Zero for a kind of which no replica keeps a copy. */
    revision: bigint({ mode: "number" }).notNull(),
    /** Of length 1, so that an inner product is a cosine; or all zeros, which is like nothing. */
    vector: halfvec().notNull(),
    /** Which HNSW index holds it. Null: none, since a small set is quicker to write and exact to scan without. */
    indexedSize: integer(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.spaceId, table.kind, table.itemId] }),
    // Partial, or a planner without statistics takes either for the primary key and reads a whole set to find one item.
    index("embeddings_by_revision")
      .on(table.tenantId, table.spaceId, table.kind, table.revision, table.itemId)
      .where(sql`revision > 0`),
    index("embeddings_by_scope").on(table.tenantId, table.spaceId, table.kind, table.scope).where(sql`scope <> ''`),
    index("embeddings_by_subject").on(table.tenantId, table.subject).where(sql`subject is not null`),
    index("embeddings_unindexed")
      .on(table.tenantId, table.spaceId, table.kind, table.scope)
      .where(sql`indexed_size is null`),
    ...INDEXED_SIZES.map((size) =>
      index(`embeddings_near_${size}`)
        .using("hnsw", sql.raw(`(vector::halfvec(${size})) halfvec_ip_ops`))
        .where(sql.raw(`indexed_size = ${size}`)),
    ),
    tenantIsolation(),
  ],
);
