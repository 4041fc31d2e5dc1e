import { and, eq, inArray, type SQL } from "drizzle-orm";
import { messageGists, messages, sessions, topicEdges, topics } from "../../../drizzle/schema/conversations.ts";
import { jobs } from "../../../drizzle/schema/jobs.ts";
import { searchShelves } from "../../../drizzle/schema/search.ts";
import { removeShelves } from "../../core/search/shelves.ts";
import { addUp, type Erased } from "../../core/subjects.ts";
import { anyOf, deleteCounting } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";

/**
 * Removes a subject's sessions, and the copies of their topics wherever they are. Call it under the tenant's lock,
 * which keeps new copies from being made, and before `eraseFromSearch`, which takes the copies' entries.
 */
export async function eraseConversations(tx: Sql, subject: string): Promise<Erased> {
  return addUp([
    await removeSessions(tx, eq(sessions.subject, subject)),
    await removeTopics(tx, eq(topics.subject, subject)),
  ]);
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
