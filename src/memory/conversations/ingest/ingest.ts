import { and, desc, eq, gte, isNull, lt, sql } from "drizzle-orm";
import { messageGists, sessions, topicEdges, topics } from "../../../../drizzle/schema/conversations.ts";
import type { Context } from "../../../core/context.ts";
import { BATCH_SIZE } from "../../../core/embeddings/embed.ts";
import { insertMany } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { randomId } from "../../../platform/digest.ts";
import { type Cut, type Drift, findCuts, type Turn } from "../drift/detect.ts";
import { merge, restoreGist, storeGist } from "../drift/gist.ts";
import { countMessages, endAfter, type Message, type Range, readMessages } from "../messages.ts";
import { lockSession, type Session } from "../sessions.ts";
import { type Edge, inSession, readTopics } from "../topics/read.ts";
import { shorten } from "../topics/text.ts";
import { nextOrder, saveTopics, type Topic } from "../topics/topic.ts";
import { type Describer, describerFor } from "./describe.ts";
import { type GistFinder, gistFinderFor } from "./gist-finder.ts";
import { edgesOf, LINK_REACH } from "./link.ts";

/** After this long, the job lets other sessions go first. */
const TURN_MS = 3000;
/** Of a longer message, topics are made from the beginning. */
const CHARACTERS_READ = 4000;
const CHARACTERS_KEPT = 600;
/** A topic is compared with others by its most frequent terms. */
const TOPIC_TERMS = 40;

type NumberedTurn = Turn & Message;

/** The topic that was open, and those that follow it. The last is now the open one. */
interface Growth {
  open: Topic | undefined;
  topics: Omit<Topic, "order">[];
  edges: Edge[];
  turns: NumberedTurn[];
}

/** Works for one turn on a session's new messages, in their order. False if some are left. */
export async function ingestMessages(ctx: Context, sessionId: string, signal: AbortSignal): Promise<boolean> {
  const [gists, describe] = [gistFinderFor(ctx, signal), describerFor(ctx, signal)];
  const deadline = performance.now() + TURN_MS;
  do {
    const [session] = await ctx.db.select().from(sessions).where(eq(sessions.sessionId, sessionId));
    if (!session || session.ingestedCount >= session.messageCount) return true;
    const end = await endAfter(ctx.inIndexOrder(), session, session.ingestedCount, BATCH_SIZE);
    const growth = await grow(ctx, session, end, gists, describe);
    await ctx.transaction((tx) => save(tx, session, end, growth, gists.spaceId));
    signal.throwIfAborted();
  } while (performance.now() < deadline);
  return false;
}

/** Cuts the open topic and the new messages up to `end` into topics. It writes nothing. */
async function grow(ctx: Context, session: Session, end: number, gists: GistFinder, describe: Describer) {
  const { sessionId, agent, fleetId, color } = session;
  const { floor, spaceId } = gists;
  const [open] = await ctx.db
    .select()
    .from(topics)
    .where(and(inSession(session), sql`open`));
  const turns = await readTurns(ctx.db, sessionId, [open?.startIndex ?? session.ingestedCount, end], gists);
  const earlier = open ? await readTopicsBefore(ctx.inIndexOrder(), open, spaceId) : [];
  const starts = startsAmong(turns, { ...session.drift, floor });

  const growth: Growth = { open, topics: [], edges: [], turns };
  for (const [i, { at, score }] of starts.entries()) {
    const said = turns.slice(at, starts[i + 1]?.at);
    const was = i === 0 ? open : undefined;
    const isOpen = i === starts.length - 1;
    const topicId = was?.topicId ?? randomId("top");
    const { index: startIndex, subject } = said[0] as NumberedTurn;
    const { terms, vector } = merge(said);
    const gist = { terms: terms.slice(0, TOPIC_TERMS), vector };
    growth.topics.push({
      ...{ topicId, sessionId, subject, agent, fleetId, color, originId: null, createdAt: new Date().toISOString() },
      ...(await describe(said, isOpen, was)),
      messages: said
        .slice(Math.max(0, said.length - session.inject.bufferSize))
        .map(({ role, content }) => ({ role, content: shorten(content.trim(), CHARACTERS_KEPT) }))
        .filter(({ content }) => content),
      startIndex,
      endIndex: startIndex + said.length - 1,
      driftScore: was?.driftScore ?? score,
      open: isOpen,
      gist: storeGist(gist, spaceId),
    });
    const theirs = earlier.filter((topic) => topic.subject === subject);
    growth.edges.push(...edgesOf({ topicId, gist }, theirs, session.graph.topK, floor));
    earlier.push({ topicId, gist, subject });
  }
  return growth;
}

/** Where each topic begins. None spans two subjects, or the gap that an erasure has left. */
function startsAmong(turns: readonly NumberedTurn[], drift: Drift): Cut[] {
  const breaks = turns.flatMap(({ index, subject }, at) => {
    const previous = turns[at - 1];
    return previous?.index === index - 1 && previous.subject === subject ? [] : at;
  });
  return breaks.flatMap((start, i) => [
    { at: start, score: 0 },
    ...findCuts(turns.slice(start, breaks[i + 1]), drift).map(({ at, score }) => ({ at: start + at, score })),
  ]);
}

/** Messages with their gists. Only those that have none yet go to the model. */
async function readTurns(db: Sql, sessionId: string, range: Range, gists: GistFinder) {
  const said = await readMessages(db, sessionId, range, CHARACTERS_READ);
  const rows = await db
    .select()
    .from(messageGists)
    .where(and(eq(messageGists.sessionId, sessionId), gte(messageGists.index, range[0])));
  const known = new Map(rows.map(({ index, gist }) => [index, restoreGist(gist, gists.spaceId)]));
  const fresh = said.filter(({ index }) => !known.has(index));
  for (const [i, gist] of (await gists.find(fresh)).entries()) known.set((fresh[i] as Message).index, gist);
  return said.map((message): NumberedTurn => ({ ...message, terms: [], ...known.get(message.index) }));
}

/** The session's own, oldest first. */
async function readTopicsBefore(db: Sql, { sessionId, order }: Topic, spaceId?: string) {
  const rows = await db
    .select({ topicId: topics.topicId, subject: topics.subject, gist: topics.gist })
    .from(topics)
    .where(and(eq(topics.sessionId, sessionId), lt(topics.order, order), isNull(topics.originId)))
    .orderBy(desc(topics.order))
    .limit(LINK_REACH);
  return rows.reverse().map(({ gist, ...topic }) => ({ ...topic, gist: restoreGist(gist ?? { terms: [] }, spaceId) }));
}

/** Whether an erasure has taken some of what these topics were made from. */
async function lostSome(tx: Sql, { sessionId, ingestedCount }: Session, end: number, { open, turns }: Growth) {
  if (open && (await readTopics(tx, [open.topicId])).length === 0) return true;
  return (await countMessages(tx, sessionId, [open?.startIndex ?? ingestedCount, end])) !== turns.length;
}

async function save(tx: Sql, session: Session, end: number, growth: Growth, spaceId?: string): Promise<void> {
  const { sessionId, ingestedCount } = session;
  const { open } = growth;
  // Meanwhile it may have been erased, or moved on by a worker that took this job over.
  if ((await lockSession(tx, sessionId))?.ingestedCount !== ingestedCount) return;
  if (!session.subject && (await lostSome(tx, session, end, growth))) return;
  await tx.update(sessions).set({ ingestedCount: end }).where(eq(sessions.sessionId, sessionId));

  let order = await nextOrder(tx, sessionId);
  const placed = growth.topics.map((topic) => ({
    ...topic,
    order: topic.topicId === open?.topicId ? open.order : order++,
  }));
  await saveTopics(tx, sessionId, placed);
  if (open)
    await tx.delete(topicEdges).where(and(eq(topicEdges.fromId, open.topicId), eq(topicEdges.type, "semantic")));
  await insertMany(tx, topicEdges, growth.edges, sql`on conflict do nothing`);

  const openFrom = placed.at(-1)?.startIndex ?? 0;
  const needed = growth.turns.filter(({ index }) => index >= Math.max(openFrom, ingestedCount));
  const rows = needed.map((turn) => ({ sessionId, index: turn.index, gist: storeGist(turn, spaceId) }));
  await insertMany(tx, messageGists, rows);
  await tx
    .delete(messageGists)
    .where(
      and(
        eq(messageGists.sessionId, sessionId),
        gte(messageGists.index, open?.startIndex ?? 0),
        lt(messageGists.index, openFrom),
      ),
    );
}
