import { z } from "zod";
import type { Context } from "../../core/context.ts";
import { askJson, askText } from "../../core/models/chat.ts";
import { asData } from "../../platform/models/prompt-data.ts";
import type { Note } from "./archive/note.ts";

/** Of each note, a model reads this much to place it, and this much to answer from it. */
const CHARACTERS = { toRerank: 600, toAnswer: 4000 };
/** With these, a prompt stays within the context of a small model. */
const MOST_NOTES = { toRerank: 50, toAnswer: 10 };

const RERANK = `Put the numbered notes in order of how much they help to answer the query, the most helpful first.
Reply with JSON only, such as {"order": [3, 1, 2]}.`;

const ANSWER = `Answer the query from the notes alone, briefly and in the query's language.
Where notes disagree, the later one holds. If they do not hold the answer, say so.`;

const order = z.object({ order: z.array(z.coerce.number().int()).min(1) });

function asNumberedData(notes: readonly Note[], characters: number): string {
  const cut = (text: string) => text.slice(0, characters).toWellFormed();
  return notes
    .map((note, i) => asData("note", cut(note.text), { number: `${i + 1}`, written: note.createdAt }))
    .join("");
}

/** The same notes in the chat model's order. It can neither add nor drop one: those that it leaves out come last. */
export async function rerankNotes<Each extends Note>(
  ctx: Context,
  query: string,
  notes: readonly Each[],
): Promise<Each[]> {
  const shown = notes.slice(0, MOST_NOTES.toRerank);
  const input = asData("query", query) + asNumberedData(shown, CHARACTERS.toRerank);
  const reply = await askJson(ctx, { purpose: "rerank", instructions: RERANK, input }, order);
  return [...new Set([...reply.order.flatMap((number) => shown[number - 1] ?? []), ...notes])];
}

/** `guidance` holds the corrections that overrule the notes. */
export function answerFromNotes(
  ctx: Context,
  query: string,
  notes: readonly Note[],
  guidance: string,
): Promise<string> {
  const input = asData("query", query) + asNumberedData(notes.slice(0, MOST_NOTES.toAnswer), CHARACTERS.toAnswer);
  return askText(ctx, { purpose: "recall", instructions: `${ANSWER}\n\n${guidance}`.trim(), input });
}
