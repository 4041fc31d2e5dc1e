import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { messageGists, messages, sessions, topicEdges, topics } from "../../../drizzle/schema/conversations.ts";
import { jobs } from "../../../drizzle/schema/jobs.ts";
import { searchShelves } from "../../../drizzle/schema/search.ts";
import { removeShelves } from "../../core/search/shelves.ts";
import { addUp, type Erased } from "../../core/subjects.ts";
import { anyOf, deleteCounting } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";

/**
 * Removes a subject's sessions, and their messages and topics in others. Call it under the tenant's lock, which keeps
 * new copies from being made, and before `eraseFromSearch`, which takes those topics' entries.
 */
export async function eraseConversations(tx: Sql, subject: string): Promise<Erased> {
  return addUp([
    await removeSessions(tx, eq(sessions.subject, subject)),
    await removeMessages(tx, subject),
    await removeTopics(tx, eq(topics.subject, subject)),
  ]);
}

/** An ingest that has read them then finds that they are gone, and saves nothing. */
async function removeMessages(tx: Sql, subject: string): Promise<Erased> {
  const theirs = eq(messages.subject, subject);
  const { sessionId } = sessions;
  const spokenIn = tx.select({ sessionId: messages.sessionId }).from(messages).where(theirs);
  await tx
    .select({ sessionId })
    .from(sessions)
    .where(inArray(sessionId, spokenIn))
    .orderBy(sessionId)
    .for("no key update");
  const places = tx.select({ sessionId: messages.sessionId, index: messages.index }).from(messages).where(theirs);
  return {
    message_gists: await deleteCounting(tx, messageGists, sql`(session_id, index) in ${places}`),
    messages: await deleteCounting(tx, messages, theirs),
  };
}

/** Deletes sessions with all that they hold. An ingest that is under way then finds nothing to write to. */
export async function removeSessions(tx: Sql, which: SQL | undefined): Promise<Erased> {
  const { sessionId } = sessions;
  const held = await tx.select({ sessionId }).from(sessions).where(which).orderBy(sessionId).for("update");
  const ids = held.map((session) => session.sessionId);
  return {
    ...(await removeTopics(tx, anyOf(topics.sessionId, ids))),
    messages: await deleteCounting(tx, messages, anyOf(messages.sessionId, ids)),
    message_gists: await deleteCounting(tx, messageGists, anyOf(messageGists.sessionId, ids)),
    sessions: await deleteCounting(tx, sessions, anyOf(sessionId, ids)),
    ...(await removeShelves(tx, and(anyOf(searchShelves.collectionId, ids), eq(searchShelves.kind, "topic")))),
    jobs: await deleteCounting(tx, jobs, and(eq(jobs.kind, "ingest-messages"), anyOf(jobs.targetId, ids))),
  };
}

async function removeTopics(tx: Sql, which: SQL): Promise<Erased> {
  const ids = tx.select({ topicId: topics.topicId }).from(topics).where(which);
  const edgesAt = (end: "fromId" | "toId") => deleteCounting(tx, topicEdges, inArray(topicEdges[end], ids));
  return {
    topic_edges: (await edgesAt("fromId")) + (await edgesAt("toId")),
    topics: await deleteCounting(tx, topics, which),
  };
}
