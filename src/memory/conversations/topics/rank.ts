import { and, desc } from "drizzle-orm";
import { topics } from "../../../../drizzle/schema/conversations.ts";
import type { Context } from "../../../core/context.ts";
import { search } from "../../../core/search/search.ts";
import { visibleTo } from "../../../core/subjects.ts";
import type { Sql } from "../../../platform/database/database.ts";
import type { Session } from "../sessions.ts";
import { type Edge, edgesAt, inSession, readTopics, requireTopics } from "./read.ts";
import { shorterTexts, topicText } from "./text.ts";
import { MAX_TOPICS, type Topic } from "./topic.ts";

export interface Wanted {
  /** From `readerOf`. */
  reader: string | undefined;
  query?: string | undefined;
  topicIds?: readonly string[] | undefined;
  /** If the query finds fewer than `topK`, the newest make up the number: talk leans on them without naming them. */
  orNewest?: boolean;
}

export interface TopicPiece {
  kind: "topic";
  id: string;
  text: string;
  shorter: string[];
  attributes: Record<string, string>;
  order: number;
  topic: Topic;
}

/** A neighbour is this much as relevant as the topic that leads to it. One that merely came next says less. */
const CARRIED = { semantic: 0.8, temporal: 0.4 };
/** The most neighbours that each hop adds. */
const WIDEST_HOP = 20;

/**
 * A session's topics as they go into a prompt, most relevant first: the chosen ones, or those that the query finds
 * and their neighbours, or else all, newest first.
 */
export async function rankTopics(
  ctx: Context,
  session: Session,
  wanted: Wanted,
): Promise<{ pieces: TopicPiece[]; degraded: boolean }> {
  const { reader, query, topicIds, orNewest } = wanted;
  const { topK, hopDepth } = session.graph;
  const visible = and(inSession(session), visibleTo(topics.subject, reader));
  const newest = (limit: number) =>
    ctx.inIndexOrder().select().from(topics).where(visible).orderBy(desc(topics.order)).limit(limit);

  const chosen = topicIds && (await requireTopics(ctx.db, topicIds, visible));
  if (!query) return { pieces: (chosen ?? (await newest(MAX_TOPICS))).map(toPiece), degraded: false };

  const { hits, degraded } = await search(ctx, {
    kind: "topic",
    collectionIds: [session.sessionId],
    query,
    limit: chosen ? MAX_TOPICS : topK,
    subject: reader,
  });
  if (chosen) {
    const scores = new Map(hits.map((hit) => [hit.entryId, hit.score]));
    const scoreOf = (topic: Topic) => scores.get(topic.topicId) ?? 0;
    return { pieces: chosen.sort((a, b) => scoreOf(b) - scoreOf(a)).map(toPiece), degraded };
  }

  const found = new Map(hits.filter((hit) => hit.relevant).map((hit) => [hit.entryId, hit.score]));
  const ranked = await readTopics(ctx.db, [...found.keys(), ...(await neighboursOf(ctx.db, found, hopDepth))], visible);
  if (orNewest && found.size < topK) {
    const taken = new Set(ranked.map((topic) => topic.topicId));
    ranked.push(...(await newest(topK)).filter((topic) => !taken.has(topic.topicId)).slice(0, topK - found.size));
  }
  return { pieces: ranked.map(toPiece), degraded };
}

/** The topics within `hops` edges of these, whose scores are given, most relevant first. */
async function neighboursOf(db: Sql, found: ReadonlyMap<string, number>, hops: number): Promise<string[]> {
  const neighbours = new Map<string, number>();
  let frontier = found;
  for (let hop = 0; hop < hops && frontier.size > 0; hop++) {
    const ids = [...frontier.keys()];
    const next = new Map<string, number>();
    const follow = (from: string, to: string, { type, weight }: Edge) => {
      // A grafted edge leads into another session.
      if (type === "grafted" || found.has(to) || neighbours.has(to)) return;
      next.set(to, Math.max(next.get(to) ?? 0, (frontier.get(from) ?? 0) * CARRIED[type] * weight));
    };
    for (const edge of await edgesAt(db, "fromId", ids)) follow(edge.fromId, edge.toId, edge);
    for (const edge of await edgesAt(db, "toId", ids)) follow(edge.toId, edge.fromId, edge);
    frontier = new Map(bestFirst(next).slice(0, WIDEST_HOP));
    for (const [id, score] of frontier) neighbours.set(id, score);
  }
  return bestFirst(neighbours).map(([id]) => id);
}

const bestFirst = (scores: ReadonlyMap<string, number>) => [...scores].sort((a, b) => b[1] - a[1]);

function toPiece(topic: Topic): TopicPiece {
  const { topicId, order, originId, agent } = topic;
  const attributes: TopicPiece["attributes"] = originId && agent ? { from: agent } : {};
  return { kind: "topic", id: topicId, text: topicText(topic), shorter: shorterTexts(topic), attributes, order, topic };
}
