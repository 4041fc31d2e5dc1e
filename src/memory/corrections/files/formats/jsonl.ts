import { linesOf, readJson } from "../../../../platform/files/lines.ts";
import { paced } from "../../../../platform/pace.ts";
import { exported, FIELDS } from "../columns.ts";
import type { TextFormat } from "./format.ts";
import { rowOf, withinRowLimit } from "./text.ts";

/** One record to a line, in the shape that the API gives it. */
export const jsonl: TextFormat = {
  async *read(whole, findings) {
    for await (const { number, text } of paced(linesOf(whole))) {
      const place = `line ${number}`;
      const row = text.trim() && findings.attempt(place, () => rowOf(place, readJson(withinRowLimit(text).trim())));
      if (row) yield row;
    }
  },

  opening: "",

  write(correction) {
    const { keywords, entities, ...rest } = Object.fromEntries(
      FIELDS.map((field) => [field, exported(correction, field)]),
    );
    return `${JSON.stringify({ ...rest, trigger: { keywords, entities } })}\n`;
  },
};
