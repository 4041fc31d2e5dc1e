import { REMOVED, withoutSecrets } from "../../../core/sources/secrets.ts";
import type { ConvertedPage, ConvertedPdf } from "../../../platform/documents/document.ts";
import { docxMarkdown, pageMarkdown, pdfMarkdown, UnreadableDocument } from "../../../platform/documents/read.ts";
import { Refusal } from "../../../platform/errors.ts";
import { doubtAbout, isMisread } from "../../../platform/files/decode.ts";
import { writeYaml } from "../../../platform/files/yaml.ts";
import { storable } from "../../../platform/text.ts";
import { lineIn, splitFrontMatter } from "../markdown/front-matter.ts";
import { fenced, withRelativeLinks } from "./code-blocks.ts";
import { type Format, isText, type Material, textOf } from "./material.ts";

/** About five thousand printed pages. */
export const MAX_SOURCE_LENGTH = 10_000_000;
export const MAX_TITLE = 200;
const MAX_PAGES_NAMED = 10;

const OPENING_HEADING = /^\s*(?:#{1,2} +(.+)|(.+)\n={3,})/;

export interface Extraction {
  format: Format;
  title: string | undefined;
  markdown: string;
  isMisread?: boolean;
  charsetDoubt?: string | undefined;
  page?: Omit<ConvertedPage, "markdown" | "title">;
  pdf?: Omit<ConvertedPdf, "markdown" | "title">;
}

/** Turns a source into Markdown, all of it but its secrets, or none. With `noExtract`, its text is taken as it stands. */
export async function extract(material: Material, noExtract = false): Promise<Extraction> {
  const { markdown, title, ...facts } = await convert(material, noExtract).catch((error: unknown) => {
    throw error instanceof UnreadableDocument ? new Refusal("invalid_input", error.message) : error;
  });
  if (markdown.length > MAX_SOURCE_LENGTH) throw tooLong();
  return {
    ...facts,
    format: material.format,
    markdown: storable(withoutSecrets(markdown)),
    title: lineIn(title && withoutSecrets(title), MAX_TITLE),
  };
}

export function tooLong(): Refusal {
  const limit = MAX_SOURCE_LENGTH.toLocaleString("en");
  return new Refusal("too_large", `The source has more than ${limit} characters of text. Split it.`);
}

/** What a reader should know is missing. */
export function gapsIn({ pdf, markdown, charsetDoubt }: Extraction): string[] {
  const first = pdf?.blankPages.slice(0, MAX_PAGES_NAMED).join(", ");
  const secrets = markdown.split(REMOVED).length - 1;
  const unread = markdown.split("\uFFFD").length - 1;
  return [
    pdf &&
      first &&
      `${pdf.blankPages.length} of the PDF's ${pdf.pages} pages gave no text, and may be scans (first: ${first}).`,
    charsetDoubt && `The source ${charsetDoubt}`,
    unread > 0 && `Some characters could not be read, and each is now "\uFFFD" (${unread} in all).`,
    secrets > 0 && `What looks like a password, key or token was left out, at each "${REMOVED}" (${secrets} in all).`,
  ].flatMap((warning) => warning || []);
}

async function convert(material: Material, noExtract: boolean): Promise<Omit<Extraction, "format">> {
  if (noExtract && !isText(material.format)) {
    throw new Refusal("invalid_input", "noExtract: a PDF or a .docx has no text until it is extracted.");
  }
  if (material.format === "docx") return docxMarkdown(material.bytes);
  if (material.format === "pdf") {
    const { markdown, title, ...pdf } = await pdfMarkdown(material.bytes);
    return { markdown, title, pdf };
  }
  const text = textOf(material);
  const converted = await convertText(text.replace(/\r\n?/g, "\n"), material, noExtract);
  const charsetDoubt = doubtAbout(material.bytes, { ...material, isHtml: material.format === "html" });
  return { ...converted, charsetDoubt, isMisread: isMisread(text, material.bytes) };
}

async function convertText(text: string, material: Material, noExtract: boolean): Promise<Omit<Extraction, "format">> {
  if (material.format !== "html" && text.length > MAX_SOURCE_LENGTH) throw tooLong();
  if (noExtract) return { markdown: text, title: undefined };
  const { url } = material;
  if (material.format !== "html") {
    const resolved = (label: string, target: string) => `${label}(<${URL.parse(target, url ?? undefined) ?? target}>)`;
    return withTitle(url ? withRelativeLinks(text, resolved) : text);
  }
  const { markdown, title, ...page } = await pageMarkdown(text, url ?? undefined);
  return { markdown, title, page };
}

/** A source's front matter is shown as its text. As a page's own, it could claim that a person had verified it. */
function withTitle(text: string): Pick<Extraction, "markdown" | "title"> {
  const { frontMatter, body } = splitFrontMatter(text);
  const { title, ...others } = frontMatter;
  const fields = Object.keys(others).length > 0 ? `${fenced(writeYaml(others), "yaml")}\n\n` : "";
  const [, atx, underlined] = OPENING_HEADING.exec(body.slice(0, 2 * MAX_TITLE)) ?? [];
  return {
    markdown: fields + body.replace(/^\n+/, "").trimEnd(),
    title: lineIn(title, MAX_TITLE) ?? atx ?? underlined,
  };
}
