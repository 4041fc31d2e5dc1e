import type { Said } from "../../../../drizzle/schema/conversations.ts";

interface Told {
  label: string;
  summary: string;
  messages: readonly Said[];
}

/** The lengths to which a summary is cut for a prompt that has no room for more. */
const SHORTENED = [400, 200, 100];

/** On one line, so that a message cannot pass for two. */
export const lineOf = ({ role, content }: Said) => `${role}: ${content.replace(/\s+/g, " ").trim()}`;

/** At most `most` characters, ending with a whole word where that loses little. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most - 1).replace(/\s+\S{0,20}$|\p{Surrogate}$/u, "")}…`;
}

/** What stands for a topic: in a prompt, in the search, and before the corrections. */
export function topicText({ label, summary, messages }: Told): string {
  const summarized = new Set(summary.split("\n"));
  const lines = messages.map(lineOf).filter((line) => !summarized.has(line));
  return [label, summary, ...(lines.length > 0 ? ["Last messages:", ...lines] : [])].join("\n");
}

/** Ever shorter texts for the same topic. */
export function shorterTexts({ label, summary }: Told): string[] {
  return [...new Set([summary, ...SHORTENED.map((most) => shorten(summary, most))])].map((text) => `${label}\n${text}`);
}
