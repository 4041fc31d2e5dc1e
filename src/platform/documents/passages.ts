import MarkdownIt from "markdown-it";
import { parse, serialize, type DefaultTreeAdapterTypes as Tree } from "parse5";
import { HTML_DOCUMENT, type Passage } from "./document.ts";
import { markRaised } from "./raised.ts";

/** What is true of all the text within an element. */
type Setting = Pick<Passage, "kind" | "labels" | "within">;

const tags = (names: string) => new Set(names.split(" "));

const UNREAD = tags("head script style template svg iframe nav");
const INLINE = tags(
  "a abbr b bdi cite code data del em font i img ins kbd mark q s small span strike strong sub sup time u",
);
const STRUCK = tags("del s strike");
/** A heading within one of these says nothing of what follows it. */
const SELF_CONTAINED = tags("article aside blockquote details dl figure footer section table");
const APART = tags("aside footer");
/** Below <h6>: what heads a part of an element, then a line that only looks like a heading, then a list's lead-in. */
const LEVEL = { part: 7, line: 8, leadIn: 9 };
const HEADS_A_PART = tags("caption dt legend summary");
const PLACES: Record<string, Passage["within"]> = { ol: "steps", dd: "definition" };
const FOOTNOTE = { name: /foot-?note|^fn/i, start: /^(\[?\^|[*†‡¹²³])/ };
const OVERLAY = /cookie|consent|dialog|gdpr|onetrust/i;
const COOKIE_NOTICE_LENGTH = 1500;
/** A shorter line was ended on purpose, and a longer one may have been wrapped. */
const FULL_LINE = 55;
const NUMBERING =
  /^((\d+(\.\d+)*[.)]|(Art(\.|i\p{L}+|ículo)|Section|Clause) \d+ ?[.:–—-]|§ ?\d+) (?=\p{Lu})|\d+(\.\d+)+ (?=\p{Lu}\p{Ll}))/u;
const CLAUSE_NUMBER = /^\d+(\.\d+)+\.? (?=\p{Lu}\p{Ll})/u;
const LOOKS_LIKE_HEADING = /^[\p{Lu}\p{Lo}]((?!.* (is|are) )[^\d.!,;:|。]{1,40}|[^.!]{1,120}[?？])$/u;
/** Any other tag in Markdown is a placeholder or a component, and its name and attributes are text. */
const UNKNOWN_TAG = new RegExp(
  `<(?=[a-z])(?!(${[...UNREAD, ...INLINE, ...SELF_CONTAINED, ...HEADS_A_PART].join("|")}|h[1-6r]|t[dhr]|t?(head|body)|[ou]l|li|dd|br|p|pre|div|main|header)[\\s/>])`,
  "gi",
);

const sentences = new Intl.Segmenter("en", { granularity: "sentence" });
const markdown = new MarkdownIt({ html: true });
markdown.renderer.rules.softbreak = (tokens, at) => {
  let length = 0;
  for (let i = at - 1; i >= 0 && tokens[i]?.type !== "softbreak"; i--) length += tokens[i]?.content.length ?? 0;
  const [last = "", next = ""] = [tokens[at - 1]?.content, tokens[at + 1]?.content];
  const runsOn = length >= FULL_LINE ? !/[.!?|。]$/.test(last) : /^\p{Ll}[^:=]*$/u.test(next);
  return runsOn ? " " : "<br>";
};

/** The sentences, items and cells of a page, in HTML, Markdown or plain text, each with what it stands under. */
export function passagesOf(text: string, isHtml: boolean): Passage[] {
  const outline = new Outline();
  const html = isHtml || HTML_DOCUMENT.test(text) ? text : htmlOf(text);
  outline.read(markRaised(parse(html)), { kind: "prose", labels: [] });
  return outline.passages;
}

function htmlOf(text: string): string {
  const fenced = text.replace(/^\uFEFF?---\r?\n(.*?)\n---(?=\r?\n)/s, "~~~\n$1\n~~~");
  return markdown.render(fenced.replace(UNKNOWN_TAG, "&lt;").replace(/^\[\^/gm, "\\[^"));
}

class Outline {
  readonly passages: Passage[] = [];
  #headings: { level: number; text: string }[] = [];
  #blocks = 0;

  read(parent: Tree.ParentNode, setting: Setting): void {
    let line: Tree.ChildNode[] = [];
    for (const node of parent.childNodes) {
      if (!isElement(node) || isInline(node)) {
        line.push(node);
        continue;
      }
      const isList = node.tagName === "ul" || node.tagName === "ol";
      const labels = isList && setting.kind === "item" ? [...setting.labels, textOf(line)] : setting.labels;
      this.#addLine(line, setting, node.tagName === "br");
      line = [];
      if (!isUnread(node)) this.#readElement(node, { ...setting, labels });
    }
    this.#addLine(line, setting, false);
  }

  #readElement(element: Tree.Element, { kind, labels, within: place }: Setting): void {
    const { tagName, childNodes } = element;
    const level = HEADS_A_PART.has(tagName) ? LEVEL.part : Number(/^h([1-6])$/.exec(tagName)?.[1]);
    const isNote = ["id", "class"].some((name) => FOOTNOTE.name.test(attribute(element, name) ?? ""));
    const setting: Setting = {
      kind: isNote || kind === "note" ? "note" : tagName === "li" ? "item" : kind,
      labels: isHidden(element) ? [...labels, "(hidden)"] : labels,
      within: PLACES[tagName] ?? place,
    };
    const outer = this.#headings;
    const apart = isCookieNotice(element) ? "cookies" : APART.has(tagName) && tagName;
    if (apart) this.#headings = [{ level: 1, text: `(${apart})` }];

    if (level) this.#addHeading(textOf(childNodes), level);
    else if (tagName === "pre") this.#addCode(element, setting);
    else if (tagName === "table" && !within(element, /^(table|h[1-6])$/).length) this.#addTable(element, setting);
    else this.read(element, setting);

    if (apart || SELF_CONTAINED.has(tagName)) this.#headings = outer;
    if (tagName === "ul" || tagName === "ol") this.#headings = this.#headings.filter((h) => h.level < LEVEL.leadIn);
  }

  #addLine(nodes: Tree.ChildNode[], setting: Setting, isContinued: boolean): void {
    const text = textOf(nodes);
    if (!text) return;
    const links = nodes.flatMap((node) => (isElement(node) ? [node, ...within(node, /^a$/)] : [])).filter(isLink);
    const unlinked = links.reduce((rest, link) => rest.replace(textOf([link]), ""), text);
    const isMenu =
      links.length > 1
        ? 2 * unlinked.length < text.length && !/[.!。]$/.test(text)
        : setting.kind === "item" && !unlinked;
    const mayHead = links.length === 0 && setting.within !== "definition" && (setting.kind === "prose" || isContinued);
    const isTitle = this.passages.length === 0 && /^\p{Lu}[^\p{Ll}]*$/u.test(text);
    if (isTitle || (mayHead && LOOKS_LIKE_HEADING.test(text.replace(NUMBERING, "")))) {
      this.#addHeading(text, isTitle ? 1 : LEVEL.line);
      return;
    }

    const isNote = FOOTNOTE.start.test(text) || nodes.some((node) => node.nodeName === "small");
    const kind = isMenu ? "menu" : isNote ? "note" : setting.kind;
    this.#blocks++;
    const parts = [...sentences.segment(text.replace(CLAUSE_NUMBER, ""))].map(({ segment }) => segment.trim());
    for (const part of parts) this.#add(part, { ...setting, kind }, links);
    const last = parts.at(-1) ?? "";
    if (kind === "prose" && /[:：]$/.test(last)) this.#open(last, LEVEL.leadIn);
  }

  #addHeading(written: string, level: number): void {
    const text = written.replace(NUMBERING, "");
    this.#blocks++;
    this.#open(text, level);
    this.#add(text, { kind: "heading", labels: [] });
  }

  #addCode(element: Tree.Element, { labels }: Setting): void {
    this.#blocks++;
    for (const line of rawText(element).split("\n"))
      this.#add(line.trimEnd(), { kind: "item", labels, within: "code" });
  }

  #addTable(table: Tree.Element, { labels }: Setting): void {
    for (const caption of within(table, /^caption$/)) this.#addHeading(textOf([caption]), LEVEL.part);
    const rows = within(table, /^tr$/).map((row) => within(row, /^t[dh]$/));
    // A tick may be an icon, which only its markup tells from a cross.
    const texts = rows.map((cells) => cells.map((cell) => textOf([cell]) || serialize(cell).trim()));
    const [first = []] = rows;
    const columns = first.length > 2 || first.at(-1)?.tagName === "th" ? texts[0] : undefined;
    for (const [y, row] of texts.entries()) {
      if (row.length === 1 && first.length > 1) {
        this.#addHeading(row.join(), LEVEL.line);
        continue;
      }
      this.#blocks++;
      for (const [x, text] of row.entries()) {
        const own = row === columns ? [] : [x > 0 ? row[0] : "", columns?.[x]].flatMap((label) => label || []);
        const cell = rows[y]?.[x];
        this.#add(text, { kind: "cell", labels: [...labels, ...own] }, cell && within(cell, /^a$/).filter(isLink));
      }
    }
  }

  #open(text: string, level: number): void {
    this.#headings = [...this.#headings.filter((heading) => heading.level < level), { level, text }];
  }

  #add(text: string, setting: Setting, links: Tree.Element[] = []): void {
    if (!text) return;
    this.passages.push({
      text,
      ...setting,
      headings: this.#headings.map((heading) => heading.text),
      links: links.filter((link) => text.includes(textOf([link]))).flatMap((link) => attribute(link, "href") ?? []),
      block: this.#blocks,
    });
  }
}

function isElement(node: Tree.ChildNode): node is Tree.Element {
  return "tagName" in node;
}

function isInline(element: Tree.Element): boolean {
  return INLINE.has(element.tagName) && within(element, /^(div|p|h[1-6]|table|li)$/).length === 0;
}

function isUnread(element: Tree.Element): boolean {
  return UNREAD.has(element.tagName) || attribute(element, "role") === "navigation";
}

/** It may be a closed tab, so it is read, and told from what is shown. */
function isHidden(element: Tree.Element): boolean {
  return attribute(element, "hidden") !== undefined || /display: ?none/.test(attribute(element, "style") ?? "");
}

/** The mark that a site's generator puts beside a heading. */
function isPermalink(element: Tree.Element): boolean {
  return isLink(element) && /^[#¶§🔗]$/u.test(element.childNodes.map(rawText).join("").trim());
}

/** A class on a wrapper of the whole page may only say that the notice is open. */
function isCookieNotice(element: Tree.Element): boolean {
  if (!["id", "class", "role", "aria-label"].some((name) => OVERLAY.test(attribute(element, name) ?? ""))) return false;
  const text = textOf([element]);
  return /cookie/i.test(text) && text.length < COOKIE_NOTICE_LENGTH && within(element, /^(h1|main)$/).length === 0;
}

function isLink({ tagName }: Tree.Element): boolean {
  return tagName === "a";
}

function attribute({ attrs }: Tree.Element, name: string): string | undefined {
  return attrs.find((each) => each.name === name)?.value;
}

function within({ childNodes }: Tree.Element, tagName: RegExp): Tree.Element[] {
  return childNodes
    .filter(isElement)
    .flatMap((child) => [...(tagName.test(child.tagName) ? [child] : []), ...within(child, tagName)]);
}

function textOf(nodes: readonly Tree.ChildNode[]): string {
  const text = nodes.map(rawText).join("").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return text.replace(/\s+/g, " ").trim().normalize();
}

function rawText(node: Tree.ChildNode): string {
  if (!isElement(node)) return "value" in node ? node.value : "";
  if (isUnread(node) || isPermalink(node)) return "";
  const text = attribute(node, "alt") ?? node.childNodes.map(rawText).join("");
  if (STRUCK.has(node.tagName) || attribute(node, "style")?.includes("line-through")) return `~~${text}~~`;
  return INLINE.has(node.tagName) ? text : ` ${text} `;
}
