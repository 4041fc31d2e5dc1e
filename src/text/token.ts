import type { Role, Unit } from "./languages/language.ts";
import type { Meaning } from "./languages/lexicon.ts";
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
  /** A time of day with no "am" or "pm". */
  isHalfUnsaid?: true;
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
  /** "more than 12 days", "12 days longer" */
  relative: 16,
  /** Negated within the word: "unpaid". */
  opposite: 32,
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

export function isNoun(token: Token | undefined): boolean {
  return (token?.role === "content" || token?.role === "generic") && !token.quantity;
}

export function isReply({ role }: Token): boolean {
  return role === "yes" || role === "no";
}

/** "Not unpaid" denies nothing. */
export function isDenied({ stance }: { stance: number }): boolean {
  return !(stance & Stance.denied) !== !(stance & Stance.opposite);
}

/** The strong words, or all of them where none is strong. */
export function strongest<T extends { weight: number }>(words: readonly T[]): readonly T[] {
  return words.some(isStrong) ? words.filter(isStrong) : words;
}

export function termsOf(tokens: readonly Token[]): Set<Term> {
  const terms = new Set<Term>();
  for (const { term } of tokens) terms.add(term);
  return terms;
}

export function distinct(tokens: readonly Token[]): Token[] {
  const seen = new Set<Term>();
  return tokens.filter(({ term }) => !seen.has(term) && seen.add(term));
}

export function heaviest(tokens: readonly Token[], most: number): Token[] {
  return distinct(tokens)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, most);
}
