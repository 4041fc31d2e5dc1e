import { z } from "zod";
import type { Audience } from "../../../drizzle/schema/corrections.ts";
import { requiredText } from "../../platform/text.ts";

const MOST_ATTRIBUTES = 20;
const MOST_VALUES = 100;

const value = z.union([requiredText(200), z.number(), z.boolean()]);

/** In one spelling and one order, so that equal audiences are equal as JSON. Null if it names nothing. */
function normalised(given: Record<string, z.output<typeof value> | z.output<typeof value>[]>): Audience | null {
  const folded = (text: unknown) => String(text).trim().normalize().toLowerCase();
  const names = [...new Set(Object.keys(given).map(folded))].sort();
  const valuesOf = (name: string) =>
    Object.entries(given).flatMap(([each, values]) => (folded(each) === name ? [values].flat().map(folded) : []));
  return names.length > 0 ? Object.fromEntries(names.map((name) => [name, [...new Set(valuesOf(name))].sort()])) : null;
}

export const audience = z
  .record(requiredText(100), z.union([value, z.array(value).min(1).max(MOST_VALUES)]))
  .refine((given) => Object.keys(given).length <= MOST_ATTRIBUTES, `must have at most ${MOST_ATTRIBUTES} attributes`)
  .transform(normalised)
  .describe("Limits it to requests whose `attributes` match. Letter case does not matter.")
  .meta({ example: { region: "eu", plan: ["pro", "team"] } });
