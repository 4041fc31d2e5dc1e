import { fieldCalled, fieldsCalled } from "../columns.ts";
import type { Row } from "./format.ts";

/** The header is looked for this far down, below titles and notes. */
export const HEADER_WITHIN_ROWS = 50;

export const NO_HEADER = `none of the first ${HEADER_WITHIN_ROWS} rows names the columns wrong and correct, or question and answer`;

export interface Header {
  /** From 1, as a spreadsheet numbers its rows. */
  number: number;
  headings: string[];
}

/** The first row that names the right text and another field. A title may say "Answers", so alone it must say "correct". */
export function headerIn(rows: readonly string[][]): Header | undefined {
  const top = rows.slice(0, HEADER_WITHIN_ROWS).map((headings, index) => ({ number: index + 1, headings }));
  return (
    top.find(({ headings }) => {
      const fields = fieldsCalled(headings.map((heading) => [heading, undefined])).filter(Boolean);
      return fields.includes("correctAnswer") && fields.length > 1;
    }) ?? top.find(({ headings }) => headings.some((heading) => fieldCalled(heading) === "correctAnswer"))
  );
}

/** Whether a row is below the header and says something. Files that were joined together have the header again. */
export function holdsData(header: Header, number: number, cells: readonly string[]): boolean {
  const repeats = header.headings.every((heading, i) => heading.trim() === (cells[i] ?? "").trim());
  return number > header.number && !cells.every(isBlank) && !repeats;
}

export function rowUnder({ headings }: Header, place: string, cells: readonly string[]): Row {
  return { place, cells: headings.map((heading, i) => [heading.trim() || `column ${i + 1}`, cells[i] ?? ""]) };
}

export function isBlank(cell: string): boolean {
  return !cell.trim();
}
