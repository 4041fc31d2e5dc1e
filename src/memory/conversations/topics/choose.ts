import { and, desc, type SQL } from "drizzle-orm";
import { z } from "zod";
import { topics } from "../../../../drizzle/schema/conversations.ts";
import type { Context } from "../../../core/context.ts";
import { search } from "../../../core/search/search.ts";
import { subject, visibleTo } from "../../../core/subjects.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { examinedText, MAX_QUERY, optional } from "../../../platform/text.ts";
import { MAX_TOPICS } from "./topic.ts";

const DEFAULT_LIMIT = 3;
/** The search ranks by words too, so a hit that is similar enough may stand behind some that are not. */
const SPARE_HITS = 20;

export const byPrompt = z.object({
  prompt: optional(examinedText(MAX_QUERY)).describe("Copy the topics that bear on this."),
  minSimilarity: optional(z.number().min(-1).max(1)).describe("Default: what the search takes to be relevant."),
  limit: optional(z.int().min(1).max(MAX_TOPICS)).describe("Default: 3 for a prompt, and otherwise the newest 1,000."),
  subject: optional(subject).describe("Whose topics are meant, if the receiving session has no subject."),
});

/** The ids of these sessions' topics that bear on a prompt, best first. */
export async function findByPrompt(
  ctx: Context,
  sessionIds: readonly string[],
  { prompt, minSimilarity, limit = DEFAULT_LIMIT, subject }: z.output<typeof byPrompt> & { prompt: string },
): Promise<string[]> {
  const request = { collectionIds: sessionIds, query: prompt, limit: limit + SPARE_HITS, subject };
  const { hits } = await search(ctx, { kind: "topic", ...request });
  return hits
    .filter((hit) => (minSimilarity === undefined ? hit.relevant : hit.similarity >= minSimilarity))
    .slice(0, limit)
    .map((hit) => hit.entryId);
}

/** The ids of the newest topics that a session of `owner` may hold, oldest first. One of nobody may hold any. */
export async function newestFor(
  db: Sql,
  owner: string | undefined,
  condition: SQL | undefined,
  limit = MAX_TOPICS,
): Promise<string[]> {
  const newest = await db
    .select({ topicId: topics.topicId })
    .from(topics)
    .where(and(condition, owner ? visibleTo(topics.subject, owner) : undefined))
    .orderBy(desc(topics.createdAt), desc(topics.order))
    .limit(limit);
  return newest.map((topic) => topic.topicId).reverse();
}
