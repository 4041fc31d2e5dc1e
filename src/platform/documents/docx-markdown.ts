import { zipSync } from "fflate";
import mammoth from "mammoth";
import type { Converted } from "./document.ts";
import { documentOf, withRaisedMarked } from "./html.ts";
import { markdownOf } from "./html-markdown.ts";
import { openOffice, type Parts } from "./office.ts";

/** Two points or more above the line. A little less is how a converted PDF lines up its type. */
const LIFTED = /<w:position w:val="(?:[4-9]|[1-9]\d+)"\s*\/>/g;
const SUPERSCRIPT = '<w:vertAlign w:val="superscript"/>';
const SIMPLE_FIELD = /<\/?w:fldSimple\b[^>]*>/g;
const HIDDEN = /<w:vanish(?: w:val="(?:1|true|on)")?\s*\/>/;
const BEFORE_RUN = /(?=<w:r[ >])/;

export async function convertDocx(bytes: Uint8Array): Promise<Converted> {
  const { value } = await openOffice(bytes, "Word document", htmlOf);
  const page = documentOf(withRaisedMarked(value));
  for (const wayBack of page.querySelectorAll("a[href^='#footnote-ref'], a[href^='#endnote-ref']")) wayBack.remove();
  // A Markdown table must have a header, and few people tell Word that their first row is one.
  for (const table of page.querySelectorAll("table")) {
    for (const cell of table.querySelector("tr")?.querySelectorAll("td") ?? []) {
      const header = page.createElement("th");
      header.setAttribute("colspan", cell.getAttribute("colspan") ?? "1");
      header.setAttribute("rowspan", cell.getAttribute("rowspan") ?? "1");
      header.append(...cell.childNodes);
      cell.replaceWith(header);
    }
  }
  return {
    markdown: markdownOf(page.body.innerHTML, undefined),
    title: page.querySelector("h1, h2")?.textContent?.trim() || undefined,
  };
}

/** Mammoth knows a superscript only where the text itself is marked as one, and not by its style or its position. */
function htmlOf(parts: Parts) {
  const styles = xmlOf(parts["word/styles.xml"]).split("<w:style ").filter(isRaisingStyle);
  const raising = styles.flatMap((style) => /w:styleId="([a-z][\w-]*)"/i.exec(style)?.[1] ?? []);
  const body = Buffer.from(asShown(xmlOf(parts["word/document.xml"])), "latin1");
  return mammoth.convertToHtml(
    { buffer: Buffer.from(zipSync({ ...parts, "word/document.xml": body }, { level: 0 })) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh", ...raising.map((id) => `r.${id} => sup`)],
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
}

/** Mammoth drops a simple field's value, and joins hidden or doubly struck digits to their neighbours. */
function asShown(xml: string): string {
  const runs = xml.replace(LIFTED, SUPERSCRIPT).replaceAll("<w:dstrike", "<w:strike").replace(SIMPLE_FIELD, "");
  return runs.split(BEFORE_RUN).map(withoutHiddenText).join("");
}

/** From the start of one run to that of the next. */
function withoutHiddenText(xml: string): string {
  const [run = ""] = xml.split("</w:r>", 1);
  const isHidden = BEFORE_RUN.exec(run)?.index === 0 && HIDDEN.test(run);
  return isHidden ? run.replace(/(<w:t(?: [^>]*)?>)[^<]*/g, "$1") + xml.slice(run.length) : xml;
}

function isRaisingStyle(style: string): boolean {
  return style.replace(LIFTED, SUPERSCRIPT).includes('w:val="superscript"');
}

/** A character for each byte, since only tags are looked at and the rest must come back as it was. */
function xmlOf(part: Uint8Array = new Uint8Array()): string {
  return Buffer.from(part).toString("latin1");
}
