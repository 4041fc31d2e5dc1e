import { ExplainedError } from "../errors.ts";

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
