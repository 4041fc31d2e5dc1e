import { type Passage, withHeading } from "../passages.ts";
import { type Answer, pagesBehind } from "./compose.ts";
import { rewriteReferences } from "./references.ts";

const SENTENCE_END = /[.!?](?=\s)|[。！？]|\n(?=\s*(?:[\n|*+>-]|\d+\.))/g;
/** A passage with more mistakes than this is not worth mending. */
const MAX_CUTS = 5;

/** Where a text states what a correction calls wrong. */
export type Check = (
  text: string,
) => Promise<{ correction: { correctAnswer: string }; span: { start: number; end: number } }[]>;

/** The answer that needs no model: the passages themselves, with each corrected sentence giving way to its correction. */
export async function quote(passages: readonly Passage[], check: Check): Promise<Answer> {
  const cited = pagesBehind(passages);
  const right = new Set<string>();
  const quoted: string[] = [];
  for (const passage of passages) {
    const text = await withoutMistakes({ ...passage, text: standingAlone(passage.text) }, check, right);
    const number = cited.findIndex(({ pageId }) => pageId === passage.pageId) + 1;
    if (text) quoted.push(`**${passage.heading}** [${number}]\n\n${text}`);
  }
  return { text: [...[...right].map((answer) => `**Correction:** ${answer}`), ...quoted].join("\n\n"), cited };
}

/** Without its links, and with its block of code closed if the passage ends within one. */
function standingAlone(text: string): string {
  const isOpen = (text.match(/^[ \t]*```/gm)?.length ?? 0) % 2 === 1;
  return rewriteReferences(isOpen ? `${text}\n\`\`\`` : text);
}

/** Empty if nothing sound is left. What the corrections say instead is added to `right`. */
async function withoutMistakes({ heading, text: whole }: Passage, check: Check, right: Set<string>): Promise<string> {
  let text = whole;
  for (let cuts = 0; cuts <= MAX_CUTS && text; cuts++) {
    const judged = withHeading({ heading, text });
    const blocks = await check(judged);
    for (const { correction } of blocks) right.add(correction.correctAnswer);
    const [first] = blocks;
    if (!first) return text;
    const offset = judged.length - text.length;
    if (first.span.start < offset) break;
    text = withoutSentence(text, first.span.start - offset, first.span.end - offset);
  }
  return "";
}

function withoutSentence(text: string, start: number, end: number): string {
  const ends = [...text.matchAll(SENTENCE_END)].map(({ index }) => index + 1);
  const before = text.slice(0, ends.findLast((at) => at <= start) ?? 0);
  return (before + text.slice(ends.find((at) => at >= end) ?? text.length)).trim();
}
