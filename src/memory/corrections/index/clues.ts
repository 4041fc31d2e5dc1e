import type { Statement } from "../../../text/statements.ts";
import { pair, type Term, termOf } from "../../../text/term.ts";
import type { Quantity, Token } from "../../../text/token.ts";
import { type Signature, signatureOf } from "./sketches.ts";

const BY_DIMENSION = termOf("by dimension");

/** What a statement is looked up by. */
export interface Clues {
  /** Of the values that it may give, and their kinds, those that some correction watches for. */
  values: readonly Term[];
  /** The words that may name its subject. Most statements have no value, and are never asked. */
  around(): { terms: readonly Term[]; signature: Signature };
}

export function cluesIn(
  statement: Statement,
  context: readonly (readonly Token[])[],
  isWatched: (value: Term) => boolean,
): Clues {
  const values: Term[] = [];
  const note = (clue: Term) => isWatched(clue) && !values.includes(clue) && values.push(clue);
  for (const { term, spelling, quantity, weight } of statement.tokens) {
    if (weight === 0) continue;
    note(quantity?.amount ?? term);
    note(quantity?.base ?? spelling);
    if (quantity) note(dimensionKey(quantity));
  }
  let known: ReturnType<Clues["around"]> | undefined;
  const gather = () => {
    const terms = new Set<Term>();
    for (const tokens of [statement.tokens, statement.heading.tokens, ...context]) {
      for (const { term, weight } of tokens) if (weight > 0) terms.add(term);
    }
    return { terms: [...terms], signature: signatureOf([...terms]) };
  };
  return { values, around: () => (known ??= gather()) };
}

export function dimensionKey({ dimension }: Quantity): Term {
  return pair(BY_DIMENSION, termOf(dimension));
}
