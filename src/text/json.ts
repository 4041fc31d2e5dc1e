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
  /** Its first short string, which tends to say what the object is: `{"plan": "Pro", …}`. */
  name?: string;
}

/** Where JSON begins: at an object with a key, or a list of objects or strings. */
export const JSON_START = /\{\s{0,200}"|\[\s{0,200}[{"]/y;

/** A string may be cut off, as it is while an answer arrives. */
const PART = /\s*("[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)|[{}[\],:]|-?\d[\d.eE+-]*|true|false|null)/sy;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
const FLAGS: Record<string, string> = { true: "yes", false: "no", null: "none" };
const LONGEST_NAME = 60;
const LONGEST_PATH = 160;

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
    if (part === "{" || part === "[") open.push(containerIn(within, part === "["));
    else if (part === "}" || part === "]") open.pop();
    else if (!within || part === ":") continue;
    else if (part === ",") within.key = within.isList ? within.key : undefined;
    else if (within.key === undefined) [within.key, keyStart] = [inWords(decoded(part).slice(0, LONGEST_PATH)), start];
    else {
      const leaf = leafOf(within.key, part);
      yield { ...leaf, path: pathOf(within), start: within.isList ? start : keyStart, end };
      const isName = !within.isList && part.startsWith('"') && leaf.value.length <= LONGEST_NAME;
      if (isName) within.name ??= /^\w+$/.test(leaf.value) ? inWords(leaf.value) : leaf.value;
    }
  } while (open.length > 0);
  return end;
}

/** An identifier in any style: `refundWindowDays`, `REFUND_WINDOW_DAYS`, `refund-window-days`. */
export function inWords(identifier: string): string {
  const spaced = identifier
    .replace(/(?<=\p{L}\p{Ll}|\d)(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|[_.-]+/gu, " ")
    .trim();
  return spaced === identifier ? identifier : spaced.toLowerCase();
}

function containerIn(outer: Container | undefined, isList: boolean): Container {
  const key = outer?.key ?? "";
  const path = outer ? pathOf(outer) : "";
  return isList ? { isList, path, key } : { isList, path: joined(path, key), key: undefined };
}

function pathOf({ path, name = "" }: Container): string {
  return joined(path, name);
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
