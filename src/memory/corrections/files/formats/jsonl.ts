import type { Findings } from "../../../../platform/files/findings.ts";
import { linesOf, readJson } from "../../../../platform/files/lines.ts";
import { isObject } from "../../../../platform/json.ts";
import { paced } from "../../../../platform/pace.ts";
import { exported, FIELDS, fieldCalled, fieldsCalled, nameOf } from "../columns.ts";
import type { Row, TextFormat } from "./format.ts";
import { rowOf, withinRowLimit } from "./text.ts";

/** An array of objects, or an object that is laid out over several lines or opens with an array. */
const ONE_VALUE = /^\s*(?:\[\s*[{\]]|\{[ \t]*[\r\n]|\{\s*"(?:corrections|data|items|rows|records|faqs?)"\s*:\s*\[)/;

/** One record to a line, in the shape that the API gives it. A JSON array of them is read too. */
export const jsonl: TextFormat = {
  async *read(whole, findings) {
    if (ONE_VALUE.test(whole)) return yield* rowsOfList(() => readJson(whole), findings);
    for await (const { number, text } of paced(linesOf(whole))) {
      const place = `line ${number}`;
      const row = text.trim() && findings.attempt(place, () => rowOf(place, readJson(withinRowLimit(text).trim())));
      if (row) yield row;
    }
  },

  opening: "",

  write(correction) {
    const { keywords, entities, ...rest } = Object.fromEntries(
      FIELDS.map((field) => [nameOf(field), exported(correction, field)]),
    );
    return `${JSON.stringify({ ...rest, trigger: { keywords, entities } })}\n`;
  },
};

export async function* rowsOfList(parse: () => unknown, findings: Findings): AsyncGenerator<Row> {
  const records = findings.attempt("body", () => recordsIn(parse())) ?? [];
  for await (const [index, record] of paced(records.entries())) {
    const place = `item ${index + 1}`;
    const row = findings.attempt(place, () => rowOf(place, record));
    if (row) yield row;
  }
}

/** An API's reply wraps its array in an object. */
function recordsIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const members = Object.entries(isObject(value) ? value : {});
  const lists = members.flatMap(([name, inner]) => (Array.isArray(inner) && !fieldCalled(name, inner) ? [inner] : []));
  const [list, another] = lists.filter((each) => each.every(isObject));
  return list && !another && !fieldsCalled(members).includes("correctAnswer") ? list : [value];
}
