import type { Audience } from "../../../../drizzle/schema/corrections.ts";
import { invalid, shortened } from "../../../platform/files/findings.ts";
import { readJson } from "../../../platform/files/lines.ts";

/** A comma ends a condition only where the next one's name follows. */
const BETWEEN_CONDITIONS = /[;&\r\n]|,(?=[^,;=:]*=)/;
const CONDITION = /^([\p{L}\p{N}\s_.-]+)[=:]([^=:]+)$/u;
const BETWEEN_VALUES = /[,|]/;
const PLAIN = /^[\p{L}\p{N}_.-]+$/u;

/** Attributes and their values as people type them, `region=eu; plan=pro,team`, or as JSON. */
export function readConditions(text: string): unknown {
  if (text.trimStart().startsWith("{")) return readJson(text);
  const conditions = new Map<string, string[]>();
  for (const condition of text.split(BETWEEN_CONDITIONS).filter((each) => each.trim())) {
    const [, name = "", list = ""] = CONDITION.exec(condition.trim()) ?? [];
    const values = list.split(BETWEEN_VALUES).map((value) => value.trim());
    if (!values.every(isBare)) {
      throw invalid(`"${shortened(condition.trim())}" is not a condition. Write region=eu; plan=pro,team, or JSON`);
    }
    conditions.set(name.trim(), [...(conditions.get(name.trim()) ?? []), ...values]);
  }
  return Object.fromEntries(conditions);
}

/** Taken as it stands, `"eu"` or `eu or uk` would be a value that no request ever has. */
function isBare(value: string): boolean {
  return value !== "" && !/^["'“‘[(!]|^not | (?:or|and) /i.test(value);
}

/** Text that `readConditions` turns back into the audience. */
export function writeConditions(audience: Audience): string {
  const conditions = Object.entries(audience);
  const isPlain = conditions.flat(2).every((word) => PLAIN.test(word));
  return isPlain ? conditions.map(([name, values]) => `${name}=${values}`).join("; ") : JSON.stringify(audience);
}
