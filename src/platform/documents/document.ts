import { ExplainedError } from "../errors.ts";

export const HTML_DOCUMENT = /^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype html|html|head|body)[\s>]/i;

export class UnreadableDocument extends ExplainedError {
  override readonly name = "UnreadableDocument";
}

export interface Converted {
  markdown: string;
  title: string | undefined;
}

export interface ConvertedPage extends Converted {
  /** Whether `markdown` is the page's main text, and not all of it. */
  isArticle: boolean;
  /** The share of the page's characters that are in its head, its scripts and its styles. */
  scaffoldingShare: number;
}

export interface ConvertedPdf extends Converted {
  /** As printed, before they were joined into paragraphs. */
  lines: number;
  pages: number;
  /** The numbers of the pages that have no text, such as scans. */
  blankPages: number[];
}

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** From the first row and column, blank ones included. */
  rows: string[][];
}

/** A sentence, a heading, a table's cell or a line of code, without its markup. */
export interface Passage {
  text: string;
  /** A `note` is a footnote or small print, and a `menu` is nothing but links. */
  kind: "prose" | "heading" | "item" | "cell" | "note" | "menu";
  /** The kind of element that it stands in, where `kind` does not tell. `steps` is a numbered list. */
  within?: "code" | "steps" | "definition";
  /** Outermost first. A heading's own ends with itself. */
  headings: string[];
  /** Its row and column, or the items that it is nested in. */
  labels: string[];
  links: string[];
  /** The same for the passages of one paragraph, item or row. */
  block: number;
}
