import { Readability } from "@mozilla/readability";
import { convert } from "html-to-text";
import { parseHTML } from "linkedom";
import { parse, serialize } from "parse5";

/** Parsers recurse, and finding an article costs far more than linear time in a page's depth. */
const MAX_DEPTH = 100;
/** A larger page is refused at once, where it would otherwise use up its time. */
const MAX_ELEMENTS = 20_000;

export type Extracted = { text: string } | { refusal: string };

export function extractAll(html: string): { text: string } {
  const text = convert(html, {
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
  return { text };
}

export function extractArticle(html: string): Extracted {
  if (!isOfModestSize(parseHTML(html).document)) {
    const limits = `${MAX_ELEMENTS.toLocaleString("en")} elements or ${MAX_DEPTH} levels`;
    return { refusal: `The page has more than ${limits}, too many to find its main text in.` };
  }
  // linkedom does not supply the tags that HTML lets a page leave out, such as <body>.
  const { document } = parseHTML(serialize(parse(html)));
  const article = extractAll(new Readability(document).parse()?.content ?? "");
  return article.text.trim() ? article : { refusal: "The page has no main text." };
}

interface Parent {
  children: Iterable<Parent>;
}

function isOfModestSize(root: Parent): boolean {
  let level = [...root.children];
  for (let depth = 1, elements = 0; level.length > 0; depth++) {
    elements += level.length;
    if (depth > MAX_DEPTH || elements > MAX_ELEMENTS) return false;
    level = level.flatMap((element) => [...element.children]);
  }
  return true;
}
