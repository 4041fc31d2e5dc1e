import { termsOf } from "./terms.ts";

/** A transcript's line opens with a name of up to three words and a colon, perhaps after a time in brackets. */
const SPEAKER =
  /^(?:[[(][^\])\n]{1,60}[\])] ?)?(\p{L}[\p{L}\p{N}.'_-]{0,30}(?: [\p{L}\p{N}.'_-]{1,30}){0,2})(?::\s|：)/u;

/** Who speaks, as the terms of their name with spaces between. Undefined for a text that is not a turn. */
export function speakerOf(text: string): string | undefined {
  const name = SPEAKER.exec(text)?.[1];
  return name && (termsOf(name).join(" ") || name);
}
