import { ENGLISH, listingOf } from "./languages/lexicon.ts";
import type { Span } from "./token.ts";

/** A string, number or flag in JSON, as a person would read it out. */
export interface Leaf extends Span {
  /** Its key, in words. */
  label: string;
  value: string;
  /** The keys that lead to it, and what names each object on the way. */
  path: string;
}

interface Container {
  isList: boolean;
  path: string;
  key: string | undefined;
  /** The string among its first fields that says what the object is: `{"price": 49, "plan": "Pro"}`. */
  name: string;
}

/** Where JSON begins: at an object with a key, or a list of objects or strings. */
export const JSON_START = /\{\s{0,200}"|\[\s{0,200}[{"]/y;

/** A string may be cut off, as it is while an answer arrives. */
const PART = /\s*("[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)|[{}[\],:]|-?\d[\d.eE+-]*|true|false|null)/sy;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
const FLAGS: Record<string, string> = { true: "yes", false: "no", null: "none" };
const SHORT_STRING = /"([^"\\]{1,60})"\s{0,4}:\s{0,4}"([^"\\]{1,60})"/g;
const NAMING_KEY = /name|title|plan|product|item|tier|type|kind|category|label|model/i;
const LONGEST_KEY = 80;
const LONGEST_PATH = 160;

/** How far into an object its name is sought, in characters. */
export const NAME_WITHIN = 400;

/** Reads JSON for as long as it lasts, however broken its end, and returns where it stopped. */
export function* leavesOf(text: string, from: number): Generator<Leaf, number> {
  const open: Container[] = [];
  let end = from;
  let keyStart = from;
  do {
    PART.lastIndex = end;
    const part = PART.exec(text)?.[1];
    if (part === undefined) break;
    end = PART.lastIndex;
    const start = end - part.length;
    const within = open.at(-1);
    if (part === "{" || part === "[")
      open.push(containerIn(within, part === "[" ? undefined : text.slice(end, end + NAME_WITHIN)));
    else if (part === "}" || part === "]") open.pop();
    else if (!within || part === ":") continue;
    else if (part === ",") within.key = within.isList ? within.key : undefined;
    else if (within.key === undefined) [within.key, keyStart] = [inWords(decoded(part).slice(0, LONGEST_KEY)), start];
    else {
      const { label, value } = leafOf(within.key, part);
      const path = joined(within.path, inWords(value) === within.name ? "" : within.name);
      // The items of a list share its key, which is then read once.
      yield within.isList
        ? { label: "", value, path: label ? `${joined(path, label)}:` : path, start, end }
        : { label, value, path, start: keyStart, end };
    }
  } while (open.length > 0);
  return end;
}

/** An identifier in any style: `refundWindowDays`, `REFUND_WINDOW_DAYS`, `refund-window-days`. */
function inWords(identifier: string): string {
  if (!/^[\p{L}\d_.-]{1,80}$/u.test(identifier)) return identifier;
  const spaced = identifier
    .replace(/(?<=\p{L}\p{Ll}|\d)(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|[_.-]+/gu, " ")
    .trim();
  return spaced === identifier ? identifier : spaced.toLowerCase();
}

/** `opening` is the start of an object's fields. A list has none. */
function containerIn(outer: Container | undefined, opening: string | undefined): Container {
  const key = outer?.key ?? "";
  const path = outer ? joined(outer.path, outer.name) : "";
  if (opening === undefined) return { isList: true, path, key, name: "" };
  const strings = [...(opening.split(/[{}]/, 1)[0] ?? "").matchAll(SHORT_STRING)];
  const [, , name = ""] =
    strings.find(([, key = ""]) => NAMING_KEY.test(key)) ?? strings.find(([, , value = ""]) => !/\d/.test(value)) ?? [];
  return { isList: false, path: joined(path, key), key: undefined, name: inWords(name) };
}

function joined(path: string, step: string): string {
  return (path && step ? `${path}, ${step}` : path || step).slice(-LONGEST_PATH);
}

/** A unit at the end of a key belongs to the number: `"holdWeeks": 2` is "hold: 2 weeks". */
function leafOf(key: string, part: string): Pick<Leaf, "label" | "value"> {
  const value = FLAGS[part] ?? decoded(part);
  const [, label, unit = ""] = /^(.+?)(?: in)?(?<! per| a) (\S+)(?<!ly)$/.exec(key) ?? [];
  const hasUnit = label && /^-?[\d.]+$/.test(value) && listingOf(unit)?.meanings[ENGLISH]?.unit;
  return hasUnit ? { label, value: `${value} ${unit}` } : { label: key, value };
}

function decoded(part: string): string {
  if (!part.startsWith('"')) return part;
  return part
    .slice(1, part.length > 1 && part.endsWith('"') ? -1 : undefined)
    .replace(ESCAPE, (each) => JSON.parse(`"${each}"`));
}
