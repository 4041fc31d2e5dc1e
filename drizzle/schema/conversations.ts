import { sql } from "drizzle-orm";
import {
  type AnyPgColumn,
  boolean,
  doublePrecision,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { instant, now } from "./columns.ts";
import { tenantId, tenantIsolation } from "./tenancy.ts";

export const MESSAGE_ROLES = ["user", "assistant", "system"] as const;
export const DRIFT_MODES = ["intent", "window"] as const;
export const EDGE_TYPES = ["temporal", "semantic", "grafted"] as const;

export interface Said {
  role: (typeof MESSAGE_ROLES)[number];
  content: string;
}

export interface DriftSettings {
  mode: (typeof DRIFT_MODES)[number];
  windowSize: number;
  threshold: number;
  minSegmentMessages: number;
}

/** What a message or a topic is about. The vector is in base64, as 32-bit floats, of the space that it names. */
export interface StoredGist {
  terms: string[];
  spaceId?: string;
  vector?: string;
}

export const fleets = pgTable(
  "fleets",
  {
    tenantId: tenantId(),
    fleetId: text().notNull(),
    name: text().notNull(),
    /** Null: every domain. */
    domains: text().array(),
    createdAt: instant().notNull().default(now),
  },
  (table) => [primaryKey({ columns: [table.tenantId, table.fleetId] }), tenantIsolation()],
);

export const sessions = pgTable(
  "sessions",
  {
    tenantId: tenantId(),
    sessionId: text().notNull(),
    agent: text().notNull(),
    subject: text(),
    /** Null: every domain. */
    domains: text().array(),
    fleetId: text(),
    color: text(),
    /** The one that is used for its agent and subject when a request names no session. */
    standing: boolean().notNull().default(false),
    drift: jsonb().$type<DriftSettings>().notNull(),
    graph: jsonb().$type<{ topK: number; hopDepth: number }>().notNull(),
    inject: jsonb().$type<{ bufferSize: number; tokenBudget: number }>().notNull(),
    messageCount: integer().notNull().default(0),
    ingestedCount: integer().notNull().default(0),
    createdAt: instant().notNull().default(now),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.sessionId] }),
    foreignKey({
      name: "sessions_fleet",
      columns: [table.tenantId, table.fleetId],
      foreignColumns: [fleets.tenantId, fleets.fleetId],
    }),
    index("sessions_by_time").on(table.tenantId, table.createdAt),
    index("sessions_by_agent").on(table.tenantId, table.agent, table.createdAt),
    index("sessions_by_subject").on(table.tenantId, table.subject).where(sql`subject is not null`),
    index("sessions_by_fleet").on(table.tenantId, table.fleetId).where(sql`fleet_id is not null`),
    uniqueIndex("sessions_standing")
      .on(table.tenantId, table.agent, sql`coalesce(subject, '')`, sql`coalesce(domains, '{}')`)
      .where(sql`standing`),
    tenantIsolation(),
  ],
);

const goesWithSession = (name: string, table: { tenantId: AnyPgColumn; sessionId: AnyPgColumn }) =>
  foreignKey({
    name,
    columns: [table.tenantId, table.sessionId],
    foreignColumns: [sessions.tenantId, sessions.sessionId],
  }).onDelete("cascade");

export const messages = pgTable(
  "messages",
  {
    tenantId: tenantId(),
    sessionId: text().notNull(),
    index: integer().notNull(),
    role: text({ enum: MESSAGE_ROLES }).notNull(),
    content: text().notNull(),
    subject: text(),
    createdAt: instant().notNull().default(now),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.sessionId, table.index] }),
    goesWithSession("messages_session", table),
    index("messages_by_subject").on(table.tenantId, table.subject, table.sessionId).where(sql`subject is not null`),
    index("messages_instructing").on(table.tenantId, table.sessionId, table.index).where(sql`role = 'system'`),
    tenantIsolation(),
  ],
);

/** Kept only for the messages of a session's open topic, so that each message is embedded once. */
export const messageGists = pgTable(
  "message_gists",
  {
    tenantId: tenantId(),
    sessionId: text().notNull(),
    index: integer().notNull(),
    gist: jsonb().$type<StoredGist>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.sessionId, table.index] }),
    goesWithSession("message_gists_session", table),
    tenantIsolation(),
  ],
);

export const topics = pgTable(
  "topics",
  {
    tenantId: tenantId(),
    topicId: text().notNull(),
    sessionId: text().notNull(),
    order: integer().notNull(),
    subject: text(),
    label: text().notNull(),
    summary: text().notNull(),
    /** Its last messages, shortened. A copy has its own, and so outlives its original. */
    messages: jsonb().$type<Said[]>().notNull(),
    /** In the session where it was said. Null for a topic that was given as text. */
    startIndex: integer(),
    endIndex: integer(),
    driftScore: doublePrecision().notNull(),
    open: boolean().notNull().default(false),
    /** How many of its messages the chat model had read when it wrote the summary. 0: the summary is extracted. */
    summarizedCount: integer().notNull().default(0),
    /** Null for a copy. */
    gist: jsonb().$type<StoredGist>(),
    /** For a copy: the first original, however many copies lie between, or a hash of the text that was given. */
    originId: text(),
    agent: text(),
    fleetId: text(),
    color: text(),
    createdAt: instant().notNull().default(now),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.topicId] }),
    goesWithSession("topics_session", table),
    uniqueIndex("topics_in_order").on(table.tenantId, table.sessionId, table.order),
    uniqueIndex("topics_by_origin")
      .on(table.tenantId, table.sessionId, table.originId)
      .where(sql`origin_id is not null`),
    index("topics_open").on(table.tenantId, table.sessionId).where(sql`open`),
    index("topics_by_subject").on(table.tenantId, table.subject).where(sql`subject is not null`),
    tenantIsolation(),
  ],
);

export const topicEdges = pgTable(
  "topic_edges",
  {
    tenantId: tenantId(),
    fromId: text().notNull(),
    toId: text().notNull(),
    type: text({ enum: EDGE_TYPES }).notNull(),
    weight: doublePrecision().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenantId, table.fromId, table.toId, table.type] }),
    ...(["fromId", "toId"] as const).map((end) =>
      foreignKey({
        name: `topic_edges_${end === "fromId" ? "from" : "to"}`,
        columns: [table.tenantId, table[end]],
        foreignColumns: [topics.tenantId, topics.topicId],
      }).onDelete("cascade"),
    ),
    index("topic_edges_by_end").on(table.tenantId, table.toId),
    tenantIsolation(),
  ],
);
