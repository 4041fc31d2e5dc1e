import type { Link } from "../../../../drizzle/schema/wiki.ts";
import { fromHref, fromWikilink, labelOfWikilink } from "../markdown/links.ts";

export const MAX_PASSAGES = 20;

const CODE = /```.*?```|`[^`\n]*`/;
const WIKILINK = /!?\[\[([^[\]\n]+)\]\]/;
const MARKDOWN_LINK = /!?\[([^[\]\n]*)\]\(<?([^()<>\n]*)>?\)/;
/** Not the index in `days[2]`. */
const NUMBERS = /( ?)(?<![A-Za-z_])\[(\d+(?:, ?\d+)*)\]/;
const REFERENCE = new RegExp([CODE, WIKILINK, MARKDOWN_LINK, NUMBERS].map(({ source }) => source).join("|"), "gs");

/**
 * An answer stands in no folder, so a link within the vault becomes its label. Each link, and each number in brackets,
 * is followed or replaced by what `mark`, if given, makes of it. Code is left alone.
 */
export function rewriteReferences(text: string, mark?: (reference: Link | number) => string): string {
  return text.replace(REFERENCE, (whole, ...[wikilink, label, href, space, digits]: (string | undefined)[]) => {
    if (digits) {
      const numbers = digits.split(",").map(Number);
      // Such as the range [0, 100].
      if (!mark || numbers.some((number) => number < 1 || number > MAX_PASSAGES)) return whole;
      const marks = numbers.map(mark).join("");
      return marks && space + marks;
    }
    const link = wikilink ? fromWikilink(wikilink) : href && fromHref(href);
    return link ? `${wikilink ? labelOfWikilink(wikilink) : label} ${mark?.(link) ?? ""}`.trimEnd() : whole;
  });
}
