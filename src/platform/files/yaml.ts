import { dump, FAILSAFE_SCHEMA, load, nullCoreTag, YAMLException } from "js-yaml";
import { invalid } from "./findings.ts";

/** No numbers, booleans or dates: an answer of 0042 or 1.50 stays as it was written. */
const schema = FAILSAFE_SCHEMA.withTags(nullCoreTag);
const MAX_DEPTH = 10;

export function readYaml(text: string, maxAliases = 0): unknown {
  try {
    const value = load(text, { schema, maxAliases, maxDepth: MAX_DEPTH });
    if (maxAliases > 0 && isTooDeep(value)) throw invalid(`has aliases that nest more than ${MAX_DEPTH} deep`);
    return value;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const where = error.mark ? `, on its line ${error.mark.line + 1}` : "";
    throw invalid(`is not valid YAML (${error.reason}${where}). Put quotes around a text with : * & or # in it`);
  }
}

/** The parser's own limit does not follow aliases, and one may stand inside the value that it names. */
function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

export function writeYaml(value: unknown): string {
  return dump(value, { lineWidth: -1, noRefs: true, skipInvalid: true });
}
