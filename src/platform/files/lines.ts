import { invalid } from "./findings.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw invalid('is not UTF-8 text. Save it as UTF-8 (in Excel, as "CSV UTF-8")');
  }
}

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
    throw invalid(`is not valid JSON (${(error as Error).message})`);
  }
}
