import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Audience } from "../../../drizzle/schema/corrections.ts";
import { requiredText } from "../../platform/text.ts";

const MOST_ATTRIBUTES = 20;
const MOST_VALUES = 100;

const NOT_A_VALUE = `must be a text of up to 200 characters, a number or a boolean, or a list of up to ${MOST_VALUES}`;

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
  .record(requiredText(100), z.union([value, z.array(value).min(1).max(MOST_VALUES)], { error: NOT_A_VALUE }))
  .refine((given) => Object.keys(given).length <= MOST_ATTRIBUTES, `must have at most ${MOST_ATTRIBUTES} attributes`)
  .transform(normalised)
  .describe("Limits it to requests whose `attributes` match. Letter case does not matter.")
  .meta({ example: { region: "eu", plan: ["pro", "team"] } });

/** An app seldom knows everything of a user, and sends null or a blank for the rest. */
export const attributes = z
  .record(
    requiredText(100),
    z.union([value, z.array(value).max(MOST_VALUES), z.string().trim().max(0), z.null()], { error: NOT_A_VALUE }),
  )
  .refine((given) => Object.keys(given).length <= MOST_ATTRIBUTES, `must have at most ${MOST_ATTRIBUTES} attributes`)
  .transform((given) => {
    const said = Object.entries(given).flatMap(([name, values]) =>
      values === null || String(values) === "" ? [] : [[name, values] as const],
    );
    return normalised(Object.fromEntries(said)) ?? {};
  })
  .describe("Who is asking, for corrections that have a `when`.")
  .meta({ example: { region: "eu", plan: "pro" } });

/** What a request says of its user. */
export type Attributes = z.output<typeof attributes>;

/** `maybe`: the request leaves an attribute unsaid, and goes against none. */
export function fitOf(wanted: Audience | null | undefined, said: Attributes): "yes" | "maybe" | "no" {
  let fit: "yes" | "maybe" = "yes";
  for (const name in wanted) {
    if (!Object.hasOwn(said, name)) fit = "maybe";
    else if (!said[name]?.some((each) => wanted[name]?.includes(each))) return "no";
  }
  return fit;
}

/** The database keeps an object's keys in an order of its own. */
export function conditionsOf(given: Audience | null | undefined): [name: string, values: string[]][] {
  return Object.entries(given ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
}

export function sameAudience(a: Audience | null | undefined, b: Audience | null | undefined): boolean {
  return a && b ? isDeepStrictEqual(a, b) : !a && !b;
}

/** It has more conditions, or the same ones with only some of the values. */
export function isNarrower(a: Audience | null | undefined, b: Audience | null | undefined): boolean {
  const [own, others] = [conditionsOf(a), new Map(conditionsOf(b))];
  if (own.length !== others.size) return own.length > others.size;
  return !sameAudience(a, b) && own.every(([name, values]) => values.every((each) => others.get(name)?.includes(each)));
}

/** "plan is pro or team, and region is eu" */
export function inWords(given: Audience | null | undefined): string {
  return conditionsOf(given)
    .map(([name, values]) => `${name} is ${values.join(" or ")}`)
    .join(", and ");
}
