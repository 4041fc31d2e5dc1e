import { and, eq } from "drizzle-orm";
import { notes } from "../../../../drizzle/schema/notes.ts";
import type { Agent } from "../../../core/agents.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Context } from "../../../core/context.ts";
import { removeEntries } from "../../../core/search/entries.ts";
import { archiveOf } from "./note.ts";
import { noSuchNote } from "./read.ts";

/** For what should never have been stored, such as a password. A note that is merely wrong wants a correction. */
export function deleteNote(ctx: Context, agent: Agent, noteId: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    const gone = await tx
      .delete(notes)
      .where(and(eq(notes.agentId, agent.agentId), eq(notes.noteId, noteId)))
      .returning({ noteId: notes.noteId });
    if (gone.length === 0) throw noSuchNote(noteId);
    await removeEntries(tx, archiveOf(agent), [noteId]);
    // Without its id, which an import may have made from a person's name.
    await recordAudit(tx, ctx.caller, [
      { targetType: "agent", targetId: agent.agentId, action: "note_deleted", after: { name: agent.name } },
    ]);
  });
}
