import { type Cell, type CellValue, dateToSerial, readXlsx, type Sheet as Worksheet } from "hucre";
import { format as formatted, getFormatDateInfo } from "numfmt";
import { type Sheet, UnreadableDocument } from "./document.ts";
import { openOffice } from "./office.ts";
import { type Run, spell } from "./raised.ts";

const MAX_CELLS = 5_000_000;
/** As many digits as Excel keeps. The rest are noise from binary fractions. */
const PRECISION = 15;
/** A time of day or a duration is stored as a moment soon after the start of the calendar. */
const LAST_YEAR_OF_DURATIONS = 1950;
/** A format that cannot be applied shows as an error, which the import then refuses. */
const LENIENT = { throws: false, invalid: "#VALUE!", overflow: "#NUM!" };
/** In `[$€-407]`, it only says whose euro sign this is. */
const LOCALE = /(\[\$[^\]-]+)-[^\]]*\]/g;
const SHIFTS: Record<string, Run["shift"]> = { superscript: "raised", subscript: "lowered" };

/** Each sheet's cells as Excel shows them, but for dates, which are in ISO 8601 whatever the reader's locale. */
export async function sheetsOf(bytes: Uint8Array): Promise<Sheet[]> {
  const { sheets, dateSystem } = await openOffice(bytes, "workbook", () => readXlsx(bytes, { readStyles: true }));
  if (sheets.reduce((sum, { rows }) => sum + rows.length * (rows[0]?.length ?? 0), 0) > MAX_CELLS) {
    throw new UnreadableDocument(`The workbook spans more than ${MAX_CELLS.toLocaleString("en")} cells. Split it.`);
  }
  return sheets.map((sheet) => ({
    name: sheet.name,
    isHidden: Boolean(sheet.hidden || sheet.veryHidden),
    rows: rowsOf(sheet, dateSystem === "1904"),
  }));
}

function rowsOf({ rows, cells, merges = [] }: Worksheet, is1904: boolean): Sheet["rows"] {
  const shown = rows.map((row, y) => row.map((value, x) => show(value, cells?.get(`${y},${x}`), is1904)));
  // A cell that is merged over several rows holds for each.
  for (const { startRow, endRow, startCol } of merges) {
    for (const row of shown.slice(startRow + 1, endRow + 1)) row[startCol] = shown[startRow]?.[startCol] ?? "";
  }
  return shown;
}

function show(value: CellValue, cell: Cell | undefined, is1904: boolean): string {
  const runs = cell?.richText ?? [{ text: textOf(value, cell, is1904), font: cell?.style?.font }];
  return spell(
    runs.map(({ text, font }) => ({
      text: font?.strikethrough && text.trim() ? `~~${text}~~` : text,
      shift: cell?.richText && SHIFTS[font?.vertAlign ?? ""],
    })),
  );
}

function textOf(value: CellValue, cell: Cell | undefined, is1904: boolean): string {
  const format = cell?.style?.numFmt?.replace(LOCALE, "$1]") ?? "General";
  if (value instanceof Date) {
    const { year, month, day } = getFormatDateInfo(format);
    const isTimeAlone = !year && !month && !day && value.getUTCFullYear() < LAST_YEAR_OF_DURATIONS;
    if (isTimeAlone) return formatted(format, dateToSerial(value, is1904), LENIENT);
    return value.toISOString().replace(/T00:00:00\.000Z|\.000/, "");
  }
  if (typeof value !== "number") return String(value ?? "");
  const isPlain = /^(general|@)$/i.test(format);
  return isPlain ? String(Number(value.toPrecision(PRECISION))) : formatted(format, value, LENIENT).trim();
}
