import { isQuestion } from "../text/stance.ts";
import type { Statement } from "../text/statements.ts";
import { isStrong, Stance, type Token } from "../text/token.ts";
import { CHECK } from "../tuning.ts";

/** A statement with all that its verdict may depend on. */
export interface Passage {
  statement: Statement;
  /** Nearest last. */
  earlier: readonly Statement[];
  later: readonly Statement[];
  query: readonly Token[];
}

/** Slides a window over an answer, so that a long one is never held in memory as tokens. */
export function* passagesOf(
  statements: Iterable<Statement>,
  query: readonly Statement[],
  queryTokens: readonly Token[],
): Generator<Passage> {
  const window: Statement[] = [];
  let at = 0;
  const passageAt = (statement: Statement): Passage => ({
    statement,
    earlier: window.slice(0, at),
    later: window.slice(at + 1),
    query: queryTokens,
  });
  function* advance(lookAhead: number): Generator<Passage> {
    for (let statement = window[at]; statement && at + lookAhead < window.length; statement = window[at]) {
      yield passageAt(statement);
      const implied = impliedBy(statement, window[at - 1] ?? query.at(-1));
      if (implied) yield passageAt(implied);
      if (at < CHECK.lookBehind) at++;
      else window.shift();
    }
  }
  for (const statement of statements) {
    window.push(statement);
    yield* advance(CHECK.lookAhead);
  }
  yield* advance(0);
}

/** A bare "Yes" or "No, you can't" asserts or denies the question that it replies to. */
function impliedBy(reply: Statement, question: Statement | undefined): Statement | undefined {
  const role = reply.tokens[0]?.role;
  if ((role !== "yes" && role !== "no") || reply.tokens.some((token) => isStrong(token) || token.role === "but"))
    return undefined;
  if (!question || !(isQuestion(question.tokens) || question.tokens[0]?.role === "present")) return undefined;
  // "Yes" to "Isn't it free?" can mean either.
  if (question.tokens.some((token) => token.role === "not")) return undefined;
  const denial = role === "no" ? Stance.denied : 0;
  const tokens = question.tokens.map((token) => ({
    ...token,
    stance: (token.stance & ~Stance.doubted) ^ denial,
    start: reply.start,
    end: reply.end,
  }));
  return { ...reply, tokens };
}
