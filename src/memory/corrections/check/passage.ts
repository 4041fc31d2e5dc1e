import { impliedBy } from "../../../text/reply.ts";
import type { Statement } from "../../../text/statements.ts";
import type { Token } from "../../../text/token.ts";
import { CHECK } from "../index/tuning.ts";

/** A statement with all that its verdict may depend on. */
export interface Passage {
  statement: Statement;
  /** Nearest last. */
  earlier: readonly Statement[];
  later: readonly Statement[];
  query: readonly Token[];
}

/** Slides a window over an answer, so that a long one is never held in memory as tokens. */
export function forEachPassage(
  statements: Iterable<Statement>,
  query: readonly Statement[],
  visit: (passage: Passage) => void,
): void {
  const queryTokens = queryTokensOf(query);
  const earlier: Statement[] = [];
  const later: Statement[] = [];
  const visitNext = () => {
    const statement = later.shift();
    if (!statement) return;
    visit({ statement, earlier, later, query: queryTokens });
    const implied = impliedBy(statement, earlier.at(-1) ?? query.at(-1));
    if (implied) visit({ statement: implied, earlier, later, query: queryTokens });
    if (earlier.push(statement) > CHECK.lookBehind) earlier.shift();
  };
  for (const statement of statements) if (later.push(statement) > CHECK.lookAhead) visitNext();
  while (later.length > 0) visitNext();
}

export function queryTokensOf(query: readonly Statement[]): Token[] {
  return query.flatMap(({ tokens }) => tokens).slice(-CHECK.mostQueryTokens);
}
