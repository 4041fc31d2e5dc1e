import { unescape as percentDecoded } from "node:querystring";
import type { MarkdownIt } from "markdown-it";
import type { Link } from "../../../../drizzle/schema/wiki.ts";
import { isObject } from "../../../platform/json.ts";
import { lineIn } from "./front-matter.ts";

const MAX_TARGET_LENGTH = 1000;
const WIKILINK = String.raw`!?\[\[([^[\]\n]{1,${MAX_TARGET_LENGTH}})\]\]`;
const WIKILINK_HERE = new RegExp(WIKILINK, "y");
const EVERY_WIKILINK = new RegExp(WIKILINK, "g");
const EXTERNAL = /^([a-z][a-z\d+.-]*:|\/\/|www\.)/i;

/** Teaches the parser `[[target#anchor|label]]` and its embed. As an inline rule, it never looks into code. */
export function wikilinks(parser: MarkdownIt): void {
  parser.inline.ruler.before("link", "wikilink", (state, silent) => {
    WIKILINK_HERE.lastIndex = state.pos;
    const [whole, inside = ""] = WIKILINK_HERE.exec(state.src) ?? [];
    const end = state.pos + (whole?.length ?? 0);
    // [[1]](url) is an ordinary link with brackets in its text.
    if (!whole || end > state.posMax || state.src[end] === "(") return false;
    if (!silent) state.push("wikilink", "", 0).content = inside;
    state.pos = end;
    return true;
  });
}

/** In a table, the bar is escaped. */
const partsOf = (inside: string) => inside.split(/\\?\|/);

export const labelOfWikilink = (inside: string) => partsOf(inside).at(-1) ?? "";

export function fromWikilink(inside: string): Link | undefined {
  const [target = "", ...anchors] = (partsOf(inside)[0] ?? "").split("#");
  return linkOf(target, anchors.at(-1), true);
}

/** Undefined if it leads out of the vault. */
export function fromHref(href: string): Link | undefined {
  if (EXTERNAL.test(href)) return undefined;
  const [target = "", ...anchors] = href.split("#");
  return linkOf(percentDecoded(target.split("?")[0] ?? ""), percentDecoded(anchors.at(-1) ?? ""), false);
}

function linkOf(rawTarget: string, rawAnchor: string | undefined, isWikilink: boolean): Link | undefined {
  const [target = "", anchor] = [rawTarget, rawAnchor].map((part) => lineIn(part, MAX_TARGET_LENGTH));
  return target || anchor ? { target: target.replaceAll("\\", "/"), anchor, isWikilink } : undefined;
}

/** Obsidian counts the wikilinks in a property's text. */
export function linksInFields(value: unknown): (Link | undefined)[] {
  if (typeof value === "string")
    return [...value.matchAll(EVERY_WIKILINK)].map((found) => fromWikilink(found[1] ?? ""));
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(linksInFields) : [];
}

/** Someone's words, as text on one line of a page, where they can start no link, tag or code. */
export function asMarkdownText(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>]/g, "\\$&");
}

/** A path within the vault, as the destination of a link. */
export function hrefOf(path: string): string {
  const percentEncoded = (character: string) => Buffer.from(character).toString("hex").replace(/../g, "%$&");
  return path.replace(/[\s%()<>[\]#?&:"`]/g, percentEncoded);
}

export const markdownLink = (label: string, path: string) => `[${asMarkdownText(label)}](${hrefOf(path)})`;
