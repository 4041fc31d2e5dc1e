import type { Correction } from "errata/client";

type Audience = NonNullable<Correction["when"]>;

export const AUDIENCE_EXAMPLE = "region: eu\nplan: pro, team";

/** A line for each attribute. */
export function linesOf(audience: Audience | null): string[] {
  return Object.entries(audience ?? {}).map(([name, values]) => `${name}: ${values.join(", ")}`);
}

/** The other way, from what was typed into the field called `label`. */
export function audienceIn(text: string | undefined, label: string): Audience | undefined {
  if (!text) return undefined;
  const audience = new Map<string, string[]>();
  for (const line of text.split(/[\n;]/).filter((each) => each.trim())) {
    const [, name = "", list = ""] = /^\s*([^:=]*[^:=\s])\s*[:=](.*)/.exec(line) ?? [];
    const values = list.split(",").flatMap((value) => value.trim() || []);
    if (values.length === 0 || /=|: /.test(list)) {
      throw new Error(`${label}: “${line.trim()}” is not one attribute with its values, such as “plan: pro, team”.`);
    }
    audience.set(name, [...(audience.get(name) ?? []), ...values]);
  }
  return Object.fromEntries(audience);
}
