import { and, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { MESSAGE_ROLES, messages, type Said, sessions } from "../../../drizzle/schema/conversations.ts";
import { enqueue } from "../../core/jobs/outbox.ts";
import { DEFAULT_PAGE_SIZE, type Page } from "../../core/paging.ts";
import { insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { examinedText } from "../../platform/text.ts";
import { type NumberedPageRequest, toPage } from "./numbered-pages.ts";
import { noSuchSession, type Session } from "./sessions.ts";

export const MAX_MESSAGE = 200_000;
export const MAX_APPENDED = 10_000;
const PAGE_BYTES = 10_000_000;

/** Without its end. */
export type Range = [start: number, end: number];

/** Kept as it came, with its white space, since it may be code. */
export const messageContent = examinedText(MAX_MESSAGE).regex(/\S/, "must not be empty");

export const newMessage = z.object({ role: z.enum(MESSAGE_ROLES), content: messageContent });

export const messageRecord = z.object({
  index: z.int().describe("Its place in the session, from 0."),
  role: z.enum(MESSAGE_ROLES),
  content: z.string(),
  createdAt: z.string(),
});

export type Message = z.infer<typeof messageRecord>;

/** Adds messages side by side at the end of a session, and asks for their ingest. */
export async function appendMessages(tx: Sql, { sessionId }: Session, said: readonly Said[]): Promise<Message[]> {
  const [session] = await tx
    .update(sessions)
    .set({ messageCount: sql`${sessions.messageCount} + ${said.length}` })
    .where(eq(sessions.sessionId, sessionId))
    .returning();
  if (!session) throw noSuchSession(sessionId);

  const first = session.messageCount - said.length;
  const createdAt = new Date().toISOString();
  const appended = said.map(({ role, content }, i) => ({ index: first + i, role, content, createdAt }));
  const rows = appended.map((message) => ({ ...message, sessionId, subject: session.subject }));
  await insertMany(tx, messages, rows);
  await enqueue(tx, "ingest-messages", [sessionId]);
  return appended;
}

const inRange = (sessionId: string, [start, end]: Range) =>
  and(eq(messages.sessionId, sessionId), gte(messages.index, start), lt(messages.index, end));

/** Each is cut off at `characters`, if that is given. */
export function readMessages(db: Sql, sessionId: string, range: Range, characters?: number): Promise<Message[]> {
  const { index, role, createdAt } = messages;
  const content: SQL<string> = characters ? sql`left(content, ${characters}::int)` : sql`content`;
  return db.select({ index, role, content, createdAt }).from(messages).where(inRange(sessionId, range)).orderBy(index);
}

/** The last ones that the session had when it was read, oldest first. */
export function lastMessages(db: Sql, { sessionId, messageCount }: Session, count: number): Promise<Message[]> {
  return readMessages(db, sessionId, [messageCount - count, messageCount]);
}

/** Oldest first. A page of long messages ends early. */
export async function listMessages(
  db: Sql,
  { sessionId }: Session,
  { cursor = 0, limit = DEFAULT_PAGE_SIZE }: NumberedPageRequest,
): Promise<Page<Message>> {
  const sizes = await db
    .select({ index: messages.index, bytes: sql<number>`octet_length(content)` })
    .from(messages)
    .where(inRange(sessionId, [cursor, cursor + limit + 1]))
    .orderBy(messages.index);
  let [count, total] = [0, 0];
  while (count < limit && total < PAGE_BYTES) total += sizes[count++]?.bytes ?? 0;
  const { nextCursor } = toPage(sizes, count, ({ index }) => index);
  return { items: await readMessages(db, sessionId, [cursor, cursor + count]), nextCursor };
}
