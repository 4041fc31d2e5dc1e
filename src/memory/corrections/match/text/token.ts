import type { Role, Unit } from "../languages/language.ts";
import type { Meaning } from "../languages/lexicon.ts";
import { WEIGHT } from "./rarity.ts";
import type { Term } from "./term.ts";
import type { Word } from "./word.ts";

/** UTF-16 offsets into the original text. */
export interface Span {
  start: number;
  end: number;
}

export type Dimension = Unit | "clock" | "date" | "monthOfYear" | "label" | "none";

export interface Quantity {
  dimension: Dimension;
  /** The number as written: 2 in "2 weeks". */
  amount: Term;
  /** The number in its dimension's base unit: 14 in "2 weeks". */
  base: Term;
}

/** How a sentence holds a word, as bits. A word with none of them is plainly asserted. */
export const Stance = {
  denied: 1,
  /** "was 12 days" */
  past: 2,
  /** "used to be 12 days" */
  former: 4,
  /** Asked, supposed, reported or disowned. */
  doubted: 8,
  /** "more than 12 days" */
  bounded: 16,
} as const;

/** A word, phrase or quantity as its sentence uses it. */
export interface Token extends Span {
  word: Word;
  meaning: Meaning | undefined;
  role: Role | "content" | "period" | "mark";
  term: Term;
  /** Like `term`, but different for each inflection. */
  spelling: Term;
  weight: number;
  isName: boolean;
  quantity: Quantity | undefined;
  /** Which clause of its sentence it is in. */
  clause: number;
  stance: number;
}

/** Whether a token can name a subject or a value by itself. */
export function isStrong(token: { weight: number }): boolean {
  return token.weight > WEIGHT.generic;
}

export function isMark(token: Token | undefined, marks: string): boolean {
  return token?.role === "mark" && marks.includes(token.word.form);
}

export function isVerb(token: Token | undefined): boolean {
  return token?.role === "present" || token?.role === "past" || token?.role === "light";
}

export function totalWeight(tokens: readonly { weight: number }[]): number {
  let total = 0;
  for (const token of tokens) total += token.weight;
  return total;
}
