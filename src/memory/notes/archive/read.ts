import { and, eq, gt, type SQL } from "drizzle-orm";
import { notes } from "../../../../drizzle/schema/notes.ts";
import type { Agent } from "../../../core/agents.ts";
import { type Page, type PageRequest, readPage } from "../../../core/paging.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql, TenantHandle } from "../../../platform/database/database.ts";
import { Refusal } from "../../../platform/errors.ts";
import { NOTE_FIELDS, type Note } from "./note.ts";

export const noSuchNote = (id: string) => new Refusal("not_found", `noteId: there is no note "${id}".`);

/** Those of the notes that exist, by id. */
export async function readNotes(db: Sql, agent: Agent, ids: readonly string[], only?: SQL): Promise<Map<string, Note>> {
  const found = await db
    .select(NOTE_FIELDS)
    .from(notes)
    .where(and(eq(notes.agentId, agent.agentId), anyOf(notes.noteId, ids), only));
  return new Map(found.map((note) => [note.id, note]));
}

export function readArchive(
  handle: TenantHandle,
  agent: Agent,
  page: PageRequest,
  { only, newestFirst }: { only: SQL | undefined; newestFirst: boolean },
): Promise<Page<Note>> {
  return readPage<Note>(
    page,
    { time: notes.createdAt, id: notes.noteId, positionOf: (note) => [note.createdAt, note.id], newestFirst },
    ({ after, orderBy, limit }) =>
      handle
        .inIndexOrder()
        .select(NOTE_FIELDS)
        .from(notes)
        .where(and(eq(notes.agentId, agent.agentId), gt(notes.noteId, ""), only, after))
        .orderBy(orderBy)
        .limit(limit),
  );
}
