import { eq } from "drizzle-orm";
import { z } from "zod";
import { agents } from "../../../../drizzle/schema/agents.ts";
import { ensureAgent } from "../../../core/agents.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Context } from "../../../core/context.ts";
import { batches } from "../../../platform/database/bulk.ts";
import { Refusal } from "../../../platform/errors.ts";
import { type Declared, decodeExactly, doubtAbout } from "../../../platform/files/decode.ts";
import { Findings, invalid, parsed, shortened } from "../../../platform/files/findings.ts";
import { linesOf, readJson } from "../../../platform/files/lines.ts";
import { paced } from "../../../platform/pace.ts";
import { instant, optional } from "../../../platform/text.ts";
import { type Note, newNote, newNoteId, noteId, toNote } from "./note.ts";
import { readNotes } from "./read.ts";
import { appendNotes } from "./remember.ts";

/** They are written in one transaction, which for this many takes a minute or two. */
const MAX_NOTES = 200_000;
/** The longest note fits even if each of its characters is escaped. */
const MAX_LINE = 500_000;

const line = z.object(
  {
    ...newNote.shape,
    id: optional(z.union([noteId, z.int().transform(String)], "must be a text or a whole number")),
    createdAt: optional(instant),
  },
  'must be one object, such as {"text": "…"}',
);

type Upload = Declared & { bytes: Uint8Array };

export const importReply = z.object({
  imported: z.int(),
  skipped: z.int().describe("Notes that the archive already holds under the same id."),
  ignoredColumns: z.array(z.string()).optional().describe("Fields that a note does not have. Put them under meta."),
  warnings: z.array(z.string()).optional(),
});

interface Read {
  place: string;
  note: Note;
}

/** Appends the notes of a JSON Lines file to an archive: all of them, or none. */
export async function importNotes(ctx: Context, name: string, file: Upload): Promise<z.infer<typeof importReply>> {
  const findings = new Findings();
  const lines = await readLines(file, findings);
  findings.refuseIfFaulty();

  return ctx.transaction(async (tx) => {
    const agent = await ensureAgent(ctx, tx, name);
    // Imports take turns, so that each sees the ids of the one before. Other writers go on.
    await tx.select().from(agents).where(eq(agents.agentId, agent.agentId)).for("no key update");
    const fresh = new Map<string, Note>();
    for (const batch of batches(lines)) {
      const stored = await readNotes(
        tx,
        agent,
        batch.map(({ note }) => note.id),
      );
      for (const { place, note } of batch) {
        const earlier = stored.get(note.id) ?? fresh.get(note.id);
        if (!earlier) fresh.set(note.id, note);
        else if (!isSame(earlier, note))
          findings.fault(place, `id: "${shortened(note.id)}" is another note's`, "conflict");
      }
    }
    findings.refuseIfFaulty();
    await appendNotes(tx, agent, [...fresh.values()]);
    const counts = { imported: fresh.size, skipped: lines.length - fresh.size };
    if (fresh.size > 0) {
      await recordAudit(tx, ctx.caller, [
        { targetType: "agent", targetId: agent.agentId, action: "imported", after: { name, ...counts } },
      ]);
    }
    return { ...counts, ...findings.remarks };
  });
}

async function readLines(file: Upload, findings: Findings): Promise<Read[]> {
  const now = new Date().toISOString();
  const lines: Read[] = [];
  const doubt = doubtAbout(file.bytes, file);
  if (doubt) findings.warn("body", doubt);
  for await (const { number, text } of paced(
    linesOf(findings.attempt("body", () => decodeExactly(file.bytes, file)) ?? ""),
  )) {
    const place = `line ${number}`;
    const given = text.trim() && findings.attempt(place, () => readLine(text, findings));
    if (!given) continue;
    if (lines.length === MAX_NOTES) {
      throw new Refusal("too_large", `body: holds more than ${MAX_NOTES.toLocaleString("en")} notes. Split it.`);
    }
    const { id = newNoteId(number), meta = {}, subject = null, shared = true, createdAt = now } = given;
    lines.push({ place, note: toNote({ id, text: given.text, meta, subject, shared, createdAt }) });
  }
  return lines;
}

function readLine(text: string, findings: Findings): z.output<typeof line> {
  if (text.length > MAX_LINE) throw invalid(`is longer than ${MAX_LINE.toLocaleString("en")} characters`);
  const record = readJson(text.trim());
  const given = parsed(line, record);
  for (const field of Object.keys(record as object))
    if (!Object.hasOwn(line.shape, field)) findings.ignoreColumn(field);
  return given;
}

const isSame = (a: Note, b: Note) =>
  a.text === b.text && a.subject === b.subject && JSON.stringify(a.meta) === JSON.stringify(b.meta);
