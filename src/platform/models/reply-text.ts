import type { z } from "zod";
import { parseJson } from "../json.ts";

/** Each brace in prose that is never closed costs one pass over the reply. */
const MOST_STRAY_BRACES = 20;

/** Drops a reasoning model's thoughts. Some templates open the tag in the prompt, and a cut reply never closes it. */
export function withoutThoughts(reply: string): string {
  const answer = reply.split(/<\/think(?:ing)?>/i).at(-1) ?? "";
  return /^\s*<think(?:ing)?>/i.test(answer) ? "" : answer.trim();
}

/** The last JSON object in a reply that fits the schema, whatever fences or prose surround it; or else its list. */
export function findJson<Schema extends z.ZodType>(reply: string, schema: Schema): z.output<Schema> | undefined {
  const list = reply.slice(reply.indexOf("["), reply.lastIndexOf("]") + 1);
  const objects = bracedParts(reply).reverse();
  // A list inside an object is only one of its fields.
  const candidates = objects.some((object) => object.includes(list)) ? objects : [...objects, list];
  for (const candidate of candidates) {
    const parsed = schema.safeParse(parseJson(candidate));
    if (parsed.success) return parsed.data;
  }
  return undefined;
}

function bracedParts(text: string): string[] {
  const parts: string[] = [];
  let strays = 0;
  for (let start = text.indexOf("{"); start >= 0 && strays < MOST_STRAY_BRACES; ) {
    const end = endOfObject(text, start);
    if (end) parts.push(text.slice(start, end));
    else strays++;
    start = text.indexOf("{", end ?? start + 1);
  }
  return parts;
}

function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '"') inString = !inString;
    else if (inString) at += char === "\\" ? 1 : 0;
    else if (char === "{") depth++;
    else if (char === "}" && --depth === 0) return at + 1;
  }
  return undefined;
}
