import type { Audience } from "../../../../drizzle/schema/corrections.ts";
import { invalid } from "../../../platform/files/findings.ts";
import { readJson } from "../../../platform/files/lines.ts";
import { isObject } from "../../../platform/json.ts";
import type { Kind } from "./columns.ts";
import { readConditions, writeConditions } from "./conditions.ts";
import { type DateOrder, readDate } from "./dates.ts";
import { readRowYaml } from "./formats/text.ts";

/** What programs and people put for "none". In a column of texts, these are texts like any other. */
const NOTHING = /^(?:null|none|n\/?a|#n\/a|nan|nat|\\n|[-–—])$/i;
const FAILED_FORMULA = /^#(REF!|VALUE!|NAME\?|DIV\/0!|NUM!|SPILL!)$/;
const TERM_SEPARATOR = /[,;|\r\n，；、]/;
const YES = /^(?:true|yes|y|x|1|✓|✔)$/i;
const NO = /^(?:false|no|n|0)$/i;
const WHOLE_NUMBER = /^(\d+)(?:[.,]0{1,2})?$/;
const BRACKETED = /^\[\s*(?:["'].*["']\s*)?\]$/s;

/** A cell as the type that its column's schema expects, or undefined if it is blank. */
export function readCell(kind: Kind, cell: unknown, dateOrder: DateOrder | undefined): unknown {
  // A fraction is left for the schema to refuse, since 1.50 has already lost a digit.
  const isExact = Number.isSafeInteger(cell) || (kind === "time" && typeof cell === "number");
  if (typeof cell !== "string" && !isExact) return cell ?? undefined;
  const text = String(cell).trim();
  if (!text) return undefined;
  switch (kind) {
    case "text":
      if (FAILED_FORMULA.test(text)) throw invalid(`holds a spreadsheet's error, ${text}`);
      return text;
    case "terms":
      return BRACKETED.test(text) ? readList(text) : text.split(TERM_SEPARATOR);
    case "texts":
      return BRACKETED.test(text) ? readList(text) : [text];
    case "json":
      return readJson(text);
    case "choice":
      return NOTHING.test(text) ? undefined : text.toLowerCase().replace(/[ -]/g, "_");
    case "flag":
      if (YES.test(text) || NO.test(text)) return YES.test(text);
      return NOTHING.test(text) ? undefined : text;
    case "conditions":
      return NOTHING.test(text) ? undefined : readConditions(text);
    case "count":
      return NOTHING.test(text) ? undefined : Number(WHOLE_NUMBER.exec(text)?.[1]);
    case "time":
      return NOTHING.test(text) ? undefined : readDate(text, dateOrder);
  }
}

/** A value as text that `readCell` turns back into it. */
export function writeCell(kind: Kind, value: string | number | boolean | object | null): string {
  if (kind === "conditions" && value) return writeConditions(value as Audience);
  if (!Array.isArray(value)) return isObject(value) ? JSON.stringify(value) : String(value ?? "");
  const isPlain = (term: string) => kind === "terms" && !TERM_SEPARATOR.test(term) && !term.startsWith("[");
  return value.every(isPlain) ? value.join(", ") : JSON.stringify(value);
}

/** Python writes its lists with single quotes, which YAML reads. */
function readList(text: string): unknown {
  return /^\[\s*'/.test(text) ? readRowYaml(text) : readJson(text);
}
