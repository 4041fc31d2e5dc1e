import { findAgent } from "../../core/agents.ts";
import type { Context } from "../../core/context.ts";
import { type Hit, search } from "../../core/search/search.ts";
import type { Note } from "./archive/note.ts";
import { readNotes } from "./archive/read.ts";

export interface RecallRequest {
  agent: string;
  query: string;
  limit: number;
  subject?: string | null;
}

export type Recalled = Note & Pick<Hit, "score" | "relevant">;

/** The notes that bear most on a query, best first. An agent that has none, or does not exist, recalls nothing. */
export async function recallNotes(
  ctx: Context,
  { agent: name, query, limit, subject }: RecallRequest,
): Promise<{ hits: Recalled[]; degraded: boolean }> {
  const agent = await findAgent(ctx, name);
  if (!agent) return { hits: [], degraded: false };
  const collectionIds = [agent.agentId];
  const { hits, degraded } = await search(ctx, { kind: "note", collectionIds, query, limit, subject, recency: true });
  const notes = await readNotes(
    ctx.db,
    agent,
    hits.map((hit) => hit.entryId),
  );
  return {
    hits: hits.flatMap(({ entryId, score, relevant }) => {
      const note = notes.get(entryId);
      return note ? { ...note, score, relevant } : [];
    }),
    degraded,
  };
}
