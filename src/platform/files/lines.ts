import { invalid } from "./findings.ts";

export interface Line {
  number: number;
  text: string;
  /** Offsets into the whole text. */
  start: number;
  end: number;
}

/** The lines that are not empty, however they end. */
export function* linesOf(whole: string): Generator<Line> {
  let number = 1;
  let end = 0;
  for (const { 0: text, index: start } of whole.matchAll(/[^\r\n]+/g)) {
    for (let at = end; at < start; at++) if (whole[at] === "\n" || whole[at + 1] !== "\n") number++;
    end = start + text.length;
    yield { number, text, start, end };
  }
}

export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid(`is not valid JSON (${(error as Error).message.replace(/\s+/g, " ")})`);
  }
}
