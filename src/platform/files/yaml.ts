import { dump, FAILSAFE_SCHEMA, load, nullCoreTag, YAMLException } from "js-yaml";
import { invalid } from "./findings.ts";

/** No numbers, booleans or dates: an answer of 0042 or 1.50 stays as it was written. */
const schema = FAILSAFE_SCHEMA.withTags(nullCoreTag);
const MAX_DEPTH = 10;

export function readYaml(text: string, maxAliases = 0): unknown {
  try {
    return load(text, { schema, maxAliases, maxDepth: MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const where = error.mark ? `, on its line ${error.mark.line + 1}` : "";
    throw invalid(`is not valid YAML (${error.reason}${where}). Put quotes around a text with : * & or # in it`);
  }
}

export function writeYaml(value: unknown): string {
  return dump(value, { lineWidth: -1, noRefs: true, skipInvalid: true });
}
