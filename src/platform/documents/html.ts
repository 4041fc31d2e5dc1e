import { Readability } from "@mozilla/readability";
import { convert } from "html-to-text";
import { parseHTML } from "linkedom";
import { parse, serialize } from "parse5";
import { UnreadableDocument } from "./document.ts";

/** Parsers recurse, and finding an article costs far more than linear time in a page's depth. */
const MAX_DEPTH = 100;
/** A larger page is refused at once, where it would otherwise use up its time. */
const MAX_ELEMENTS = 20_000;

export function allText(html: string): string {
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: MAX_DEPTH },
    selectors: [
      { selector: "a", options: { ignoreHref: true } },
      { selector: "img", format: "skip" },
      { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " | " } })),
      ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: { uppercase: false } })),
    ],
  });
}

export function articleText(html: string): string {
  if (!isOfModestSize(html)) {
    const limits = `${MAX_ELEMENTS.toLocaleString("en")} elements or ${MAX_DEPTH} levels`;
    throw new UnreadableDocument(`The page has more than ${limits}, too many to find its main text in.`);
  }
  const text = allText(new Readability(documentOf(html)).parse()?.content ?? "");
  if (!text.trim()) throw new UnreadableDocument("The page has no main text.");
  return text;
}

/** linkedom does not supply the tags that HTML lets a page leave out, such as <body>. */
export function documentOf(html: string) {
  return parseHTML(serialize(parse(html))).document;
}

interface Parent {
  children: Iterable<Parent>;
}

export function isOfModestSize(html: string): boolean {
  let level: Parent[] = [...parseHTML(html).document.children];
  for (let depth = 1, elements = 0; level.length > 0; depth++) {
    elements += level.length;
    if (depth > MAX_DEPTH || elements > MAX_ELEMENTS) return false;
    level = level.flatMap((element) => [...element.children]);
  }
  return true;
}
