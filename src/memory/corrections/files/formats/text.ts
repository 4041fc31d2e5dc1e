import { FAILSAFE_SCHEMA, load, nullCoreTag, YAMLException } from "js-yaml";
import { invalid } from "../../../../platform/files/findings.ts";
import { MAX_ROW_LENGTH, type Row } from "./format.ts";

/** No numbers, booleans or dates: an answer of 0042 or 1.50 stays as it was written. */
const YAML_OPTIONS = { schema: FAILSAFE_SCHEMA.withTags(nullCoreTag), maxAliases: 0, maxDepth: 10 };

export function readYaml(text: string): unknown {
  try {
    return load(withinRowLimit(text), YAML_OPTIONS);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const where = error.mark ? `, on its line ${error.mark.line + 1}` : "";
    throw invalid(`is not valid YAML (${error.reason}${where}). Put quotes around a text with : * & or # in it`);
  }
}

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

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
