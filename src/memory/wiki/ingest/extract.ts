import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { z } from "zod";
import type { ConvertedPage, ConvertedPdf } from "../../../platform/documents/document.ts";
import { pageMarkdown, pdfMarkdown, UnreadableDocument } from "../../../platform/documents/read.ts";
import { Refusal } from "../../../platform/errors.ts";
import { fenced } from "./fences.ts";
import { decode, type Format, type Material } from "./material.ts";

/** About five thousand printed pages. */
export const MAX_SOURCE_LENGTH = 10_000_000;
export const MAX_TITLE = 200;

const FRONT_MATTER = /^---[ \t]*\n([\s\S]{0,20000}?)\n---[ \t]*(?:\n|$)/;
const OPENING_HEADING = /^\s*(?:#{1,2} +(.+)|(.+)\n={3,})/;

export interface Extraction {
  format: Format;
  title: string | undefined;
  markdown: string;
  page?: Omit<ConvertedPage, "markdown" | "title">;
  pdf?: Omit<ConvertedPdf, "markdown" | "title">;
}

/** Turns a source into Markdown, all of it or none. With `noExtract`, its text is taken as it stands. */
export async function extract(material: Material, noExtract = false): Promise<Extraction> {
  const { markdown, title, ...facts } = await convert(material, noExtract).catch((error: unknown) => {
    throw error instanceof UnreadableDocument ? new Refusal("invalid_input", error.message) : error;
  });
  if (markdown.length > MAX_SOURCE_LENGTH) {
    const limit = MAX_SOURCE_LENGTH.toLocaleString("en");
    throw new Refusal("too_large", `The source has more than ${limit} characters of text. Split it.`);
  }
  return { ...facts, format: material.format, markdown: storable(markdown), title: title && asTitle(title) };
}

export function asTitle(text: string): string | undefined {
  return storable(text.replace(/\s+/g, " ").trim().slice(0, MAX_TITLE)) || undefined;
}

async function convert(material: Material, noExtract: boolean): Promise<Omit<Extraction, "format">> {
  if (material.format === "pdf") {
    if (noExtract) throw new Refusal("invalid_input", "noExtract: a PDF has no text until it is extracted.");
    const { markdown, title, ...pdf } = await pdfMarkdown(material.bytes);
    return { markdown, title, pdf };
  }
  const text = decode(material).replace(/\r\n?/g, "\n");
  if (noExtract) return { markdown: text, title: undefined };
  if (material.format !== "html") return withTitle(text);
  const { markdown, title, ...page } = await pageMarkdown(text, material.url ?? undefined);
  return { markdown, title, page };
}

/** A source's front matter is shown as its text. As a page's own, it could claim that a person had verified it. */
function withTitle(text: string): Pick<Extraction, "markdown" | "title"> {
  const [block = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const { title, ...others } = fieldsOf(yaml) ?? {};
  const hasOthers = Object.keys(others).length > 0;
  const body = title || hasOthers ? text.slice(block.length) : text;
  const [, atx, underlined] = OPENING_HEADING.exec(body.slice(0, 2 * MAX_TITLE)) ?? [];
  return {
    markdown: `${hasOthers ? `${fenced(yaml, "yaml")}\n\n` : ""}${body.replace(/^\n+/, "").trimEnd()}`,
    title: title ?? atx ?? underlined,
  };
}

function fieldsOf(yaml: string) {
  try {
    const fields = load(yaml, { schema: FAILSAFE_SCHEMA, maxAliases: 0 });
    return z.looseObject({ title: z.string().optional() }).parse(fields);
  } catch {
    // Two rules with prose between them.
    return undefined;
  }
}

function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}
