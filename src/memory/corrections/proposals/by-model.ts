import { z } from "zod";
import type { Context } from "../../../core/context.ts";
import { askJson } from "../../../core/models/chat.ts";
import type { Passage } from "../../../platform/documents/document.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import { requiredText } from "../../../platform/text.ts";
import { hasValue } from "../sources/touch/bearing.ts";
import { tokensOf } from "../sources/touch/page.ts";
import { type Candidate, LONGEST_FACT, LONGEST_QUESTION, withLabels } from "./candidate.ts";

const MOST_FACTS = 20;

const INSTRUCTIONS = `<page> is part of an organisation's documentation. List up to ${MOST_FACTS} facts in it that its assistant must not get
wrong, the most important first: prices, limits, periods, conditions, and what is or is not offered. Leave out
navigation, advertising, opinions, examples and the steps of instructions. A page may have none.

Reply with only a JSON object: {"facts": [{"quote": …, "question": …, "fact": …}]}
"quote": the sentence or line of the page that states it, copied letter for letter.
"question": what a customer would ask to learn it.
"fact": one short sentence that names its subject and keeps its conditions. Add nothing that the page does not say.

Write in the page's language.`;

/** In characters. With its reply, this fits a model that has 8,000 tokens of context. */
const PART_LENGTH = 8000;
/** A shorter quote could be of anything. */
const SHORTEST_QUOTE = 8;

const fact = z.object({
  quote: requiredText(2 * LONGEST_FACT),
  question: requiredText(LONGEST_QUESTION),
  fact: requiredText(LONGEST_FACT),
});
/** A fact that is unusable costs only itself. */
const reply = z.preprocess(
  (given) => (Array.isArray(given) ? { facts: given } : given),
  z.object({ facts: z.array(fact.nullable().catch(null)) }),
);

/** An article in runs of passages that a model can read at once. */
export function partsOf(article: readonly Passage[]): Passage[][] {
  const parts: Passage[][] = [];
  let room = 0;
  for (const passage of article) {
    const { length } = lineOf(passage);
    if (length > PART_LENGTH) continue;
    if (length > room) {
      parts.push([]);
      room = PART_LENGTH;
    }
    parts.at(-1)?.push(passage);
    room -= length;
  }
  return parts;
}

/** The facts that the chat model finds in a part of a page, and that the page bears out. Throws a `Refusal` if it fails. */
export async function findByModel(ctx: Context, part: readonly Passage[], signal?: AbortSignal): Promise<Candidate[]> {
  const under = part[0]?.kind === "heading" ? part[0].headings.slice(0, -1) : (part[0]?.headings ?? []);
  const lines = [...under.map((heading) => `# ${heading.slice(0, LONGEST_QUESTION)}`), ...part.map(lineOf)];
  const input = asData("page", lines.join("\n"));
  const { facts } = await askJson(ctx, { purpose: "propose", instructions: INSTRUCTIONS, input, signal }, reply);
  return facts.slice(0, MOST_FACTS).flatMap((found) => {
    const passages = found ? passagesQuoted(part, found.quote) : [];
    if (!found || passages.length === 0 || !hasItsFigures(passages, found.fact)) return [];
    return { question: found.question, correct: found.fact, passages };
  });
}

const lineOf = (passage: Passage) => (passage.kind === "heading" ? `# ${passage.text}` : withLabels(passage));

/** A model may close up lines, curl quotation marks and drop a heading's mark. */
const squeezed = (text: string) => text.normalize().replace(/[\s#"'‘’“”]/g, "");

/** The passages that a quote lies in, headings aside. None if the page does not have it. */
function passagesQuoted(part: readonly Passage[], quote: string): Passage[] {
  const [lines, sought] = [part.map((passage) => squeezed(lineOf(passage))), squeezed(quote)];
  const start = sought.length < SHORTEST_QUOTE ? -1 : lines.join("").indexOf(sought);
  if (start < 0) return [];
  let end = 0;
  return part.filter(({ kind }, at) => {
    const from = end;
    end += lines[at]?.length ?? 0;
    return kind !== "heading" && end > start && from < start + sought.length;
  });
}

/** A true quote must not vouch for a figure that the model made up. */
function hasItsFigures(passages: readonly Passage[], stated: string): boolean {
  const quoted = passages.flatMap(({ headings, labels, text }) => [...headings, ...labels, text].flatMap(tokensOf));
  return tokensOf(stated).every(
    ({ quantity, start, end }) => !quantity || !/\d/.test(stated.slice(start, end)) || hasValue(quoted, [quantity]),
  );
}
