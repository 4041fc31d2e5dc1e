import { randomBytes } from "node:crypto";
import { z } from "zod";
import { notes } from "../../../../drizzle/schema/notes.ts";
import type { Agent } from "../../../core/agents.ts";
import type { Collection } from "../../../core/search/collection.ts";
import { subject } from "../../../core/subjects.ts";
import { givenId, jsonObject, optional, requiredText } from "../../../platform/text.ts";

/** Some twenty pages. A longer text belongs in a vault. */
const MAX_NOTE = 50_000;
const MAX_META = 16_000;

const meta = jsonObject.refine(
  (value) => JSON.stringify(value).length <= MAX_META,
  `is longer than ${MAX_META.toLocaleString("en")} characters as JSON`,
);

export const noteId = givenId;

export const newNote = z.object({
  text: requiredText(MAX_NOTE).meta({ example: "Dana prefers aisle seats on night flights." }),
  meta: optional(meta).describe("Yours to fill. It comes back with the note, and is not searched."),
  subject: optional(subject),
});

export const note = z.object({
  id: z.string(),
  text: z.string(),
  meta: z.record(z.string(), z.unknown()),
  subject: z.string().nullable(),
  createdAt: z.iso.datetime(),
});

export type Note = z.infer<typeof note>;

export const NOTE_FIELDS = {
  id: notes.noteId,
  text: notes.text,
  meta: notes.meta,
  subject: notes.subject,
  createdAt: notes.createdAt,
};

export const archiveOf = ({ agentId }: Pick<Agent, "agentId">): Collection => ({ kind: "note", collectionId: agentId });

/** Notes of one instant are listed by id, so those of one file get ids in the order of its lines. */
export function newNoteId(line = 0): string {
  return `note_${line.toString(16).padStart(7, "0")}${randomBytes(10).toString("hex")}`;
}
