import { eq } from "drizzle-orm";
import { notes } from "../../../../drizzle/schema/notes.ts";
import type { Agent } from "../../../core/agents.ts";
import type { Context } from "../../../core/context.ts";
import type { PageRequest } from "../../../core/paging.ts";
import { readArchive } from "./read.ts";

const NOTES_AT_ONCE = 500;

/** An agent's notes as JSON Lines, oldest first: every subject's, or one's alone. */
export async function* exportNotes(ctx: Context, agent: Agent, subject?: string): AsyncGenerator<string> {
  const which = { only: subject ? eq(notes.subject, subject) : undefined, newestFirst: false };
  for (let cursor: PageRequest["cursor"]; ; ) {
    const { items, nextCursor } = await readArchive(ctx, agent, { limit: NOTES_AT_ONCE, cursor }, which);
    const last = items.at(-1);
    if (last) yield items.map((note) => `${JSON.stringify(note)}\n`).join("");
    if (!last || !nextCursor) return;
    cursor = [last.createdAt, last.id];
  }
}
