import { isReserved } from "../path.ts";
import type { Heading, ParsedPage } from "./parse.ts";

/** With its heading, a passage stays within what an embedding model reads. */
const MAX_PASSAGE_LENGTH = 1200;
const MAX_TRAIL_LENGTH = 300;
/** Where a long section is cut, best first. */
const BREAKS = ["\n\n", "\n", ". ", "。", " "];
/** An entry of an index or a log only repeats what its page says. */
const LISTING_ENTRY = /^[*-] (\*\*\w+\*\*:|\[).*$/gm;
/** Such a section holds the words of other pages' titles, and would outrank those pages. */
const POINTERS_HEADING = /^(citations|see also)$/i;

/** The type of the page that tells a vault's writers how to write, which answers no reader's question. */
export const CONVENTIONS_TYPE = "Conventions";

/** A page in pieces that can be searched, checked and quoted alone. The first line of each says where it stands. */
export function passagesOf(path: string, page: ParsedPage): string[] {
  if (page.type === CONVENTIONS_TYPE) return [];
  const passages: string[] = [];
  let above: Heading[] = [];
  for (const { heading, text } of page.sections) {
    if (heading) above = [...above.filter(({ level }) => level < heading.level), heading];
    if (POINTERS_HEADING.test(heading?.text ?? "")) continue;
    const trail = [...new Set([page.title, ...above.map((each) => each.text)])].join(" › ");
    const own = isReserved(path) ? text.replace(LISTING_ENTRY, "") : text;
    const lead = heading ? "" : leadOf(page);
    for (const piece of piecesOf(`${lead}\n\n${own}`)) {
      passages.push(`# ${trail.slice(0, MAX_TRAIL_LENGTH)}\n\n${piece}`.toWellFormed());
    }
  }
  return passages;
}

/** A passage's two parts again. */
export function readPassage(passage: string): { heading: string; text: string } {
  const end = passage.indexOf("\n\n");
  return { heading: passage.slice("# ".length, end), text: passage.slice(end).trimStart() };
}

/** What the front matter says that the body does not. */
function leadOf({ description, aliases, body }: ParsedPage): string {
  const isNew = description && !body.includes(description.replace(/…$/, ""));
  return [isNew && description, aliases.length > 0 && `(${aliases.join(", ")})`].filter(Boolean).join(" ");
}

function* piecesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const window = text.slice(start, start + MAX_PASSAGE_LENGTH);
    const length = start + window.length === text.length ? window.length : lastBreakIn(window);
    const piece = window.slice(0, length).trim();
    if (/[\p{L}\p{N}]/u.test(piece)) yield piece;
    start += length;
  }
}

function lastBreakIn(window: string): number {
  const ends = BREAKS.map((mark) => window.lastIndexOf(mark) + mark.length);
  return ends.find((end) => end > window.length / 4) ?? window.length;
}
