import { invalid } from "../../../../platform/files/findings.ts";
import { readYaml } from "../../../../platform/files/yaml.ts";
import { isObject } from "../../../../platform/json.ts";
import { MAX_ROW_LENGTH, type Row } from "./format.ts";

export const readRowYaml = (text: string) => readYaml(withinRowLimit(text));

export function withinRowLimit(text: string): string {
  if (text.length <= MAX_ROW_LENGTH) return text;
  throw invalid(`is longer than ${MAX_ROW_LENGTH.toLocaleString("en")} characters`);
}

/** An object's fields as a row, with those of its `trigger` among them. */
export function rowOf(place: string, record: unknown): Row {
  if (!isObject(record)) throw invalid("must be one object, with the fields of a correction");
  const cells = Object.entries(record).flatMap(([name, value]): Row["cells"] =>
    name.toLowerCase() === "trigger" && isObject(value)
      ? Object.entries(value).map(([part, terms]) => [`${name}.${part}`, terms])
      : [[name, value]],
  );
  return { place, cells };
}
