import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { agents } from "../../../drizzle/schema/agents.ts";
import { noSuchAgent, requireAgent } from "../../core/agents.ts";
import { recordAudit } from "../../core/audit/record.ts";
import type { Context } from "../../core/context.ts";
import { withinReach } from "../../core/domain-scope.ts";
import { type Page, type PageRequest, readPage } from "../../core/paging.ts";
import { removeCollection } from "../../core/search/entries.ts";
import { archiveOf } from "./archive/note.ts";

export const agentRecord = z.object({
  name: z.string(),
  domains: z.array(z.string()).nullable().describe("Those of the key that first wrote to it. Null: every domain."),
  noteCount: z.int().describe("In its archive, of every subject."),
  createdAt: z.iso.datetime(),
});

type AgentRecord = z.infer<typeof agentRecord>;

const FIELDS = {
  name: agents.name,
  domains: agents.domains,
  // The search keeps this count, so no archive is read for it.
  noteCount: sql<number>`(
    select coalesce(sum(entries), 0)::int from search_shelves where collection_id = agent_id::text and kind = 'note')`,
  createdAt: agents.createdAt,
};

export function listAgents(ctx: Context, page: PageRequest): Promise<Page<AgentRecord>> {
  return readPage<AgentRecord>(
    page,
    { time: agents.createdAt, id: agents.name, positionOf: (agent) => [agent.createdAt, agent.name] },
    ({ after, orderBy, limit }) =>
      ctx.db
        .select(FIELDS)
        .from(agents)
        .where(and(withinReach(agents.domains, ctx.caller), after))
        .orderBy(orderBy)
        .limit(limit),
  );
}

export async function readAgent(ctx: Context, name: string): Promise<AgentRecord> {
  const [agent] = await ctx.db
    .select(FIELDS)
    .from(agents)
    .where(and(eq(agents.name, name), withinReach(agents.domains, ctx.caller)));
  if (!agent) throw noSuchAgent(name);
  return agent;
}

/** Deletes an agent with its blocks and its archive. Sessions that bear its name stay. */
export async function deleteAgent(ctx: Context, name: string): Promise<void> {
  const agent = await requireAgent(ctx, name);
  await ctx.transaction(async (tx) => {
    const gone = await tx.delete(agents).where(eq(agents.agentId, agent.agentId)).returning();
    if (gone.length === 0) throw noSuchAgent(name);
    await removeCollection(tx, archiveOf(agent));
    await recordAudit(tx, ctx.caller, [
      { targetType: "agent", targetId: agent.agentId, action: "deleted", before: { name } },
    ]);
  });
}
