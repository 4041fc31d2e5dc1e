import { and, eq, sql } from "drizzle-orm";
import { topicEdges, topics } from "../../../../drizzle/schema/conversations.ts";
import { tenants } from "../../../../drizzle/schema/tenancy.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Context } from "../../../core/context.ts";
import { removeEntries } from "../../../core/search/entries.ts";
import { anyOf, insertMany } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { randomId } from "../../../platform/digest.ts";
import { Refusal } from "../../../platform/errors.ts";
import { lockSession, noSuchSession, type Session } from "../sessions.ts";
import { type Edge, inSession, readTopics } from "./read.ts";
import { nextOrder, noSuchTopic, saveTopics, type Topic, topicsOf } from "./topic.ts";

type Carried = Omit<Topic, "topicId" | "sessionId" | "order" | "open" | "summarizedCount" | "gist" | "createdAt">;

/** What a copy is made from: a topic, or a text that has no id. */
export type Original = Carried & ({ topicId: string } | { topicId: null; originId: string });

const originOf = (each: Original) => (each.topicId === null ? each.originId : (each.originId ?? each.topicId));

/**
 * Copies topics into a session, all or none. One that it has a copy of brings that copy up to date, and one that began
 * there stays as it is. `read` is called once no erasure can come between it and the copying.
 */
export function copyTopics(ctx: Context, target: Session, read: (tx: Sql) => Promise<Original[]>): Promise<Topic[]> {
  const { sessionId } = target;
  return ctx.transaction(async (tx) => {
    await tx.select({ tenantId: tenants.tenantId }).from(tenants).for("share");
    if (!(await lockSession(tx, sessionId))) throw noSuchSession(sessionId);
    const originals = await read(tx);
    if (target.subject && originals.some(({ subject }) => subject && subject !== target.subject)) {
      throw new Refusal(
        "conflict",
        "sessionId: the session belongs to another subject than a topic that it was to absorb.",
      );
    }

    const held = await readHeld(tx, target, originals.map(originOf));
    const copies = new Map<string, Topic>();
    let order = await nextOrder(tx, sessionId);
    for (const original of originals) {
      const originId = originOf(original);
      const was = held.get(originId);
      const isOlderCopy = original.originId !== null && (original.endIndex ?? 0) < (was?.endIndex ?? 0);
      if (was?.originId === null || (was && isOlderCopy)) continue;
      const { topicId = randomId("top"), createdAt = new Date().toISOString() } = was ?? {};
      const place = { topicId, sessionId, order: was?.order ?? order++, createdAt };
      const subject = original.subject ?? was?.subject ?? null;
      const copy = { ...original, ...place, originId, subject, open: false, summarizedCount: 0, gist: null };
      copies.set(originId, copy);
      held.set(originId, copy);
    }
    await saveTopics(tx, sessionId, [...copies.values()]);
    await link(tx, originals, copies);
    if (copies.size > 0) {
      const after = { topicIds: [...copies.values()].map((copy) => copy.topicId) };
      await recordAudit(tx, ctx.caller, [{ targetType: "session", targetId: sessionId, action: "absorbed", after }]);
    }
    return [...new Set(originals.map(originOf))].flatMap((originId) => held.get(originId) ?? []);
  });
}

/** The session's topics that are, or are copies of, these originals. */
async function readHeld(tx: Sql, session: Session, originIds: readonly string[]): Promise<Map<string, Topic>> {
  const own = await readTopics(tx, originIds, inSession(session));
  const copies = await tx
    .select()
    .from(topics)
    .where(and(inSession(session), anyOf(topics.originId, originIds)));
  return new Map([...own, ...copies].map((topic) => [topic.originId ?? topic.topicId, topic]));
}

async function link(tx: Sql, originals: readonly Original[], copies: ReadonlyMap<string, Topic>): Promise<void> {
  const { topicId } = topics;
  const ids = originals.flatMap((original) => original.topicId ?? []);
  // An original whose session is being deleted gets no edge.
  const staying = await tx
    .select({ topicId })
    .from(topics)
    .where(anyOf(topicId, ids))
    .for("key share", { skipLocked: true });
  const stays = new Set(staying.map((topic) => topic.topicId));
  const edges = originals.flatMap((original): Edge[] => {
    const [fromId, toId] = [copies.get(originOf(original))?.topicId, original.topicId];
    return fromId && toId && fromId !== toId && stays.has(toId) ? [{ fromId, toId, type: "grafted", weight: 1 }] : [];
  });
  await insertMany(tx, topicEdges, edges, sql`on conflict do nothing`);
}

/** A session's own topics cover its messages, and go only with the session. */
export function deleteCopy(ctx: Context, session: Session, id: string): Promise<void> {
  const { sessionId } = session;
  return ctx.transaction(async (tx) => {
    await lockSession(tx, sessionId);
    const [topic] = await readTopics(tx, [id], inSession(session));
    if (!topic) throw noSuchTopic("topicId", id);
    if (!topic.originId) throw new Refusal("conflict", "topicId: only an absorbed topic can be removed.");
    await tx.delete(topics).where(eq(topics.topicId, id));
    await removeEntries(tx, topicsOf(sessionId), [id]);
    const before = { topicIds: [id] };
    await recordAudit(tx, ctx.caller, [{ targetType: "session", targetId: sessionId, action: "pruned", before }]);
  });
}
