import { isQuestion } from "./stance.ts";
import type { Statement } from "./statements.ts";
import { isStrong, Stance } from "./token.ts";

/** What a bare "Yes" or "No, you can't" says: the question that it replies to, asserted or denied. */
export function impliedBy(reply: Statement, question: Statement | undefined): Statement | undefined {
  const role = reply.tokens[0]?.role;
  if (role !== "yes" && role !== "no") return undefined;
  if (reply.tokens.some((token) => isStrong(token) || token.role === "but" || token.role === "if")) return undefined;
  if (!question || !(isQuestion(question.tokens) || question.tokens[0]?.role === "present")) return undefined;
  // "Yes" to "Isn't it free?" can mean either.
  if (question.tokens.some((token) => token.role === "not")) return undefined;

  const tokens = question.tokens.map((token) => ({ ...token, stance: token.stance & ~Stance.doubted }));
  const asserted = { ...reply, tokens, isComposed: true };
  return role === "yes" ? asserted : opposite(asserted);
}

export function opposite(statement: Statement): Statement {
  return {
    ...statement,
    tokens: statement.tokens.map((token) => ({ ...token, stance: token.stance ^ Stance.denied })),
  };
}
