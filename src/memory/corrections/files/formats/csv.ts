import { Readable } from "node:stream";
import { type Options, parse } from "csv-parse";
import { parse as parseAtOnce } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { type Findings, shortened } from "../../../../platform/files/findings.ts";
import { paced } from "../../../../platform/pace.ts";
import { writeCell } from "../cells.ts";
import { COLUMNS, exported, FIELDS, nameOf } from "../columns.ts";
import { MAX_ROW_LENGTH, type TextFormat } from "./format.ts";
import { HEADER_WITHIN_ROWS, type Header, headerIn, holdsData, isBlank, NO_HEADER, rowUnder } from "./table.ts";

const SEPARATORS = [",", ";", "\t", "|"];
const HEADER_WITHIN_CHARACTERS = 32_000;
const BYTES_PER_CHUNK = 16_384;
/** Without it, Excel reads the file in the system's code page. */
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * What a spreadsheet would run, after any number of apostrophes. Export adds one and import takes one off,
 * so a text that already starts with some comes back the same.
 */
const FORMULA = /^'*[=+\-@\t\r\n＝＋－＠]/;

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: MAX_ROW_LENGTH,
  // A stream that fails drops the rows that it has buffered, and their faults with them.
  skip_records_with_error: true,
};

export const csv: TextFormat = {
  async *read(text, findings) {
    if (!text.trim()) return;
    const header = findHeader(text);
    if (!header) return findings.fault("header", noHeader(text));
    const { delimiter, headings } = header;

    for await (const [number, cells] of rowsIn(text, delimiter, findings)) {
      if (!holdsData(header, number, cells)) continue;
      const place = `row ${number}`;
      if (cells.slice(headings.length).every(isBlank)) {
        yield rowUnder(header, place, cells.map(asText));
      } else {
        findings.fault(place, `has more cells than the header. Put quotes around a text that holds "${delimiter}"`);
      }
    }
  },

  opening: BYTE_ORDER_MARK + lineOf(FIELDS.map(nameOf)),

  write: (correction) =>
    lineOf(FIELDS.map((field) => inert(writeCell(COLUMNS[field].kind, exported(correction, field))))),
};

/** Rows are numbered as a spreadsheet does it, and not by line, since a cell can hold several lines. */
async function* rowsIn(text: string, delimiter: string, findings: Findings): AsyncGenerator<[number, string[]]> {
  const parser = parse({ ...LENIENT, delimiter });
  let broken = Number.POSITIVE_INFINITY;
  parser.once("skip", () => {
    broken = parser.info.records + 1;
  });
  let number = 0;
  for await (const cells of paced<string[]>(Readable.from(paced(chunksOf(text))).pipe(parser))) {
    if (++number >= broken) break;
    yield [number, cells];
  }
  if (Number.isFinite(broken))
    findings.fault(`row ${broken}`, "a quote opens and never closes, or the row is too long");
}

/** The header, under whichever separator makes a row one. */
function findHeader(text: string): (Header & { delimiter: string }) | undefined {
  const top = text.slice(0, HEADER_WITHIN_CHARACTERS);
  const declared = /^"?sep=(.)/i.exec(top)?.[1];
  for (const delimiter of declared ? [declared, ...SEPARATORS] : SEPARATORS) {
    const header = headerIn(parseAtOnce(top, { ...LENIENT, delimiter, to: HEADER_WITHIN_ROWS }));
    if (header) return { ...header, delimiter };
  }
  return undefined;
}

function noHeader(text: string): string {
  const start = shortened(/[^\r\n]{1,200}/.exec(text)?.[0] ?? "");
  return `${NO_HEADER}. The file starts "${start}"`;
}

function* chunksOf(text: string): Generator<Buffer> {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += BYTES_PER_CHUNK) yield bytes.subarray(at, at + BYTES_PER_CHUNK);
}

function lineOf(cells: readonly string[]): string {
  return stringify([cells], { record_delimiter: "windows", quoted_match: /[;\t\r\n]/ });
}

function inert(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

function asText(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
