/** Parsers recurse, and finding an article costs far more than linear time in a page's depth. */
const MAX_DEPTH = 100;
/** Finding an article holds the event loop for a time that grows with this. */
const MAX_ELEMENTS = 20_000;

/** A page that cannot be read. The message suits the tenant. */
export class UnreadablePage extends Error {
  override readonly name = "UnreadablePage";
}

/** All the words of a page, a line to each paragraph, item or table row. */
export async function pageText(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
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

/** The words of a page's article, without its navigation, side bars and footer. */
export async function mainText(html: string): Promise<string> {
  const [{ parseHTML }, { Readability }, { parse, serialize }] = await Promise.all([
    import("linkedom"),
    import("@mozilla/readability"),
    import("parse5"),
  ]);
  requireModestSize(parseHTML(html).document);
  // linkedom does not supply the tags that HTML lets a page leave out, such as <body>.
  const { document } = parseHTML(serialize(parse(html)));
  const text = await pageText(new Readability(document).parse()?.content ?? "");
  if (!text.trim()) throw new UnreadablePage("The page has no main text.");
  return text;
}

interface Parent {
  children: Iterable<Parent>;
}

function requireModestSize(root: Parent): void {
  let level = [...root.children];
  for (let depth = 1, elements = 0; level.length > 0; depth++) {
    elements += level.length;
    if (depth > MAX_DEPTH || elements > MAX_ELEMENTS) {
      const limits = `${MAX_ELEMENTS.toLocaleString("en")} elements or ${MAX_DEPTH} levels`;
      throw new UnreadablePage(`The page has more than ${limits}, too many to find its main text in.`);
    }
    level = level.flatMap((element) => [...element.children]);
  }
}
