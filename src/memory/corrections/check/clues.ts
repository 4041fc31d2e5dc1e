import { pair, type Term, termOf } from "../../../text/term.ts";
import type { Quantity } from "../../../text/token.ts";
import { signatureOf } from "../index/sketches.ts";
import type { TermTable } from "../index/term-table.ts";
import { CHECK } from "../index/tuning.ts";
import type { Passage } from "./passage.ts";

const BY_DIMENSION = termOf("by dimension");

/** What a passage is looked up by: of the values that its statement may give, and their kinds, those that are watched. */
export const cluesOf = keepingLast(({ statement }, watched: TermTable): { values: Term[]; dimensions: Term[] } => {
  const values: Term[] = [];
  const dimensions: Term[] = [];
  const note = (clues: Term[], clue: Term) => watched.count(clue) > 0 && !clues.includes(clue) && clues.push(clue);
  for (const { term, spelling, quantity, weight } of statement.tokens) {
    if (weight === 0) continue;
    note(values, quantity?.amount ?? term);
    note(values, quantity?.base ?? spelling);
    if (quantity) note(dimensions, dimensionKey(quantity));
  }
  return { values, dimensions };
});

/** The words that may name the subject of a passage's statement, in each form in which they are asked for. */
export const surroundingsOf = keepingLast(({ statement, earlier, query }) => {
  const terms = new Set<Term>();
  const antecedents = earlier.slice(-CHECK.antecedents).map(({ tokens }) => tokens);
  for (const tokens of [statement.tokens, statement.heading, ...antecedents, query]) {
    for (const { term, weight } of tokens) if (weight > 0) terms.add(term);
  }
  const list = [...terms];
  return { terms, list, signature: signatureOf(list) };
});

export function dimensionKey({ dimension }: Quantity): Term {
  return pair(BY_DIMENSION, termOf(dimension));
}

/** Every domain is asked about the same passage in turn. */
function keepingLast<Result, More = void>(compute: (passage: Passage, more: More) => Result): typeof compute {
  let last: { passage: Passage; result: Result } | undefined;
  return (passage, more) => {
    if (last?.passage !== passage) last = { passage, result: compute(passage, more) };
    return last.result;
  };
}
