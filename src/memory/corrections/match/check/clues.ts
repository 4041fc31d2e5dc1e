import { type Signature, signatureOf } from "../sketches.ts";
import { pair, type Term, termOf } from "../text/term.ts";
import type { Quantity } from "../text/token.ts";
import { CHECK } from "../tuning.ts";
import type { Passage } from "./passage.ts";

const BY_DIMENSION = termOf("by dimension");

/** What a passage is looked up by: each value that its statement may give, and the kind of each quantity. */
export const cluesOf = keepingLast(({ statement }): { values: Term[]; dimensions: Term[] } => {
  const values = new Set<Term>();
  const dimensions = new Set<Term>();
  for (const { term, spelling, quantity, weight } of statement.tokens) {
    if (weight === 0) continue;
    values.add(quantity?.amount ?? term).add(quantity?.base ?? spelling);
    if (quantity) dimensions.add(dimensionKey(quantity));
  }
  return { values: [...values], dimensions: [...dimensions] };
});

/** The words that may name the subject of a passage's statement. */
export const surroundingsOf = keepingLast(
  ({ statement, earlier, query }): { terms: Set<Term>; signature: Signature } => {
    const terms = new Set<Term>();
    const antecedents = earlier.slice(-CHECK.antecedents).map(({ tokens }) => tokens);
    for (const tokens of [statement.tokens, statement.heading, ...antecedents, query]) {
      for (const { term, weight } of tokens) if (weight > 0) terms.add(term);
    }
    return { terms, signature: signatureOf(terms) };
  },
);

export function dimensionKey({ dimension }: Quantity): Term {
  return pair(BY_DIMENSION, termOf(dimension));
}

/** Every domain is asked about the same passage in turn. */
function keepingLast<Result>(compute: (passage: Passage) => Result): (passage: Passage) => Result {
  let last: { passage: Passage; result: Result } | undefined;
  return (passage) => {
    if (last?.passage !== passage) last = { passage, result: compute(passage) };
    return last.result;
  };
}
