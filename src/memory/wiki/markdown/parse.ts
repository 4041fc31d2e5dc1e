import MarkdownIt, { type Token } from "markdown-it";
import type { Link } from "../../../../drizzle/schema/wiki.ts";
import { nameOf } from "../path.ts";
import { type Citation, citationsIn, pagesCitedIn } from "./citations.ts";
import { type Fields, lineIn, type Split, splitFrontMatter } from "./front-matter.ts";
import { fromHref, fromWikilink, labelOfWikilink, linksInFields, wikilinks } from "./links.ts";

const MAX_TITLE_LENGTH = 300;
const MAX_DESCRIPTION_LENGTH = 1000;
const MAX_ALIASES = 100;
/** Ten levels of lists. The parser's cost on a run of brackets grows with this. */
const MAX_NESTING = 20;

/** CommonMark would take the definition of a footnote for that of a link, and its text for a destination. */
const FOOTNOTE_DEFINITION = /^ {0,3}\[\^[^\]\s]{1,200}\]:/gm;
/** The format's headings for a part of a page, which therefore do not name the page. */
const SECTION_HEADING = /^(schema|examples|computation|citations)$/i;

// A table's rows are read as lines of a paragraph, so the bar in a wikilink cannot split it between cells.
const parser = new MarkdownIt({ html: true, maxNesting: MAX_NESTING }).disable("table").use(wikilinks);
// Nothing is rendered, so a destination is wanted as it was written.
parser.normalizeLink = (url) => url;
parser.validateLink = () => true;

export interface Heading {
  level: number;
  text: string;
}

/** A heading and all that stands between it and the next. The first section has no heading. */
export interface Section {
  heading?: Heading;
  /** As written, but with \n for every line end. */
  text: string;
}

export interface ParsedPage extends Split {
  title: string;
  type?: string;
  description?: string;
  aliases: string[];
  citations: Citation[];
  headings: Heading[];
  sections: Section[];
  /** Each paragraph, list item and table, as a reader sees it: without markup, headings or blocks of code. */
  prose: string[];
  /** Those that stay within the vault, each once. */
  links: Link[];
}

/** Reads any text as a page. The path only supplies a title where the page has none. */
export function parsePage(content: string, path = ""): ParsedPage {
  const split = splitFrontMatter(content);
  const { frontMatter } = split;
  const body = split.body.replace(/\r\n?/g, "\n");
  const tokens = parser.parse(body.replace(FOOTNOTE_DEFINITION, "^"), {});
  const sections = sectionsOf(body, tokens);
  const headings = sections.flatMap(({ heading }) => heading ?? []);
  const opening = headings[0]?.level === 1 && !SECTION_HEADING.test(headings[0].text) ? headings[0].text : undefined;
  return {
    ...split,
    title: lineIn(frontMatter.title, MAX_TITLE_LENGTH) ?? (opening || nameOf(path).normalize()),
    type: lineIn(frontMatter.type, MAX_TITLE_LENGTH),
    description: lineIn(frontMatter.description, MAX_DESCRIPTION_LENGTH),
    aliases: aliasesIn(frontMatter),
    citations: citationsIn(frontMatter),
    headings,
    sections,
    prose: tokens.filter(({ type }, at) => type === "inline" && tokens[at - 1]?.type !== "heading_open").map(textOf),
    links: linksOf(frontMatter, tokens),
  };
}

function sectionsOf(body: string, tokens: Token[]): Section[] {
  const lines = body.split("\n");
  const sections: Section[] = [];
  let heading: Heading | undefined;
  let start = 0;
  const closeAt = (end: number) => sections.push({ heading, text: lines.slice(start, end).join("\n") });
  for (const [at, { type, tag, map }] of tokens.entries()) {
    if (type !== "heading_open" || !map) continue;
    closeAt(map[0]);
    heading = { level: Number(tag[1]), text: lineIn(textOf(tokens[at + 1]), MAX_TITLE_LENGTH) ?? "" };
    start = map[1];
  }
  closeAt(lines.length);
  return sections;
}

function textOf(inline: Token | undefined): string {
  const pieces = (inline?.children ?? []).map(({ type, content }) => {
    if (type === "wikilink") return labelOfWikilink(content);
    if (type.endsWith("break")) return "\n";
    return type === "text" || type === "code_inline" ? content : "";
  });
  return pieces.join("");
}

function linksOf(frontMatter: Fields, tokens: Token[]): Link[] {
  const found = [
    ...linksInFields(frontMatter),
    ...pagesCitedIn(frontMatter).map(fromHref),
    ...tokens.flatMap(({ children }) => children?.map(linkIn) ?? []),
  ];
  return [...new Map(found.flatMap((link) => (link ? [[JSON.stringify(link), link]] : []))).values()];
}

function linkIn(token: Token): Link | undefined {
  if (token.type === "wikilink") return fromWikilink(token.content);
  const href = token.attrGet("href") ?? token.attrGet("src");
  return href === null ? undefined : fromHref(String(href));
}

/** Obsidian once took `alias`, and a list divided by commas. */
function aliasesIn({ aliases, alias }: Fields): string[] {
  const given = aliases ?? alias;
  const names: unknown[] = typeof given === "string" ? given.split(",") : [given].flat();
  return names.flatMap((name) => lineIn(name, MAX_TITLE_LENGTH) ?? []).slice(0, MAX_ALIASES);
}
