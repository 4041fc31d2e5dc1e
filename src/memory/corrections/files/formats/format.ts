import type { Findings } from "../../../../platform/files/findings.ts";
import type { Correction } from "../../correction.ts";

/** One correction as a file has it, before its headings and values are understood. */
export interface Row {
  /** Where a person would find it: "row 7", "line 12" or a file's name. */
  place: string;
  cells: [heading: string, value: unknown][];
}

/** A format that is one file of text. */
export interface TextFormat {
  read(text: string, findings: Findings): AsyncIterable<Row>;
  /** What the file starts with. */
  opening: string;
  write(correction: Correction): string;
}

/** Above any correction that fits the limits of its fields, and small enough to parse without a pause. */
export const MAX_ROW_LENGTH = 1_000_000;
