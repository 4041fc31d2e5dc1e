import { eq } from "drizzle-orm";
import { notes } from "../../../../drizzle/schema/notes.ts";
import type { Agent } from "../../../core/agents.ts";
import type { Context } from "../../../core/context.ts";
import { everyPage } from "../../../core/paging.ts";
import { readArchive } from "./read.ts";

/** An agent's notes as JSON Lines, oldest first: every subject's, or one's alone. */
export async function* exportNotes(ctx: Context, agent: Agent, subject?: string): AsyncGenerator<string> {
  const which = { only: subject ? eq(notes.subject, subject) : undefined, newestFirst: false };
  for await (const page of everyPage((request) => readArchive(ctx, agent, request, which))) {
    if (page.length > 0) yield page.map((note) => `${JSON.stringify(note)}\n`).join("");
  }
}
