import { read, wordsOf } from "../../../text/statements.ts";
import { isStrong, type Token, termsOf } from "../../../text/token.ts";
import { isBare } from "../claim/bare-value.ts";
import type { Correction } from "../correction.ts";

/** What stays of a question whose author is erased. */
export interface Remainder {
  question: string | null;
  /** False: without what went, the correction would be said of more than it was. */
  keepsMeaning: boolean;
}

/** These say which case is meant, and no list of words keeps that. */
const TURNING_ROLES = new Set(["not", "without", "non", "beyond"]);

/** "15 days, not 12 days" means nothing alone, so it keeps its question's everyday words. Any other keeps none. */
export function remainderOf(correction: Correction): Remainder {
  const { question, keywords, entities, wrongPattern, correctAnswer } = correction;
  const asked = question ?? [...keywords, ...entities].join(", ");
  const stated = termsOf([...wordsOf(read(wrongPattern)), ...wordsOf(read(correctAnswer))]);
  const isLost = (token: Token) => isStrong(token) && !stated.has(token.term);
  const tokens = read(asked).flatMap((statement) => statement.tokens);

  if (isBareValue(correction)) {
    const everyday = tokens.filter(
      (token) => token.weight > 0 && token.word.inDictionary && !token.isName && !token.quantity,
    );
    return {
      question: [...new Set(everyday.map(({ word }) => word.form))].join(" ") || null,
      keepsMeaning: !tokens.some(
        (token) => TURNING_ROLES.has(token.role) || (isLost(token) && !everyday.includes(token)),
      ),
    };
  }
  if (!namesSubject(correction)) return { question: null, keepsMeaning: !tokens.some(isLost) };
  // A greeting or a signature, in a clause of its own, narrows nothing.
  const narrows = (clause: Token[]) =>
    (clause[0]?.role === "preposition" || clause.some((token) => token.weight > 0 && stated.has(token.term))) &&
    clause.some((token, at) => isLost(token) && (token.isName || token.quantity || followsPreposition(clause, at)));
  const clauses = (question ?? "").split(/[,;:.?!]\s/).map((clause) => read(clause).flatMap((each) => each.tokens));
  return { question: null, keepsMeaning: !clauses.some(narrows) };
}

export function isBareValue(correction: Correction): boolean {
  return isBare(correction) && !namesSubject(correction);
}

/** A subject is what the two texts have in common. With no wrong text, it is what the fact shares with its question. */
function namesSubject({ kind, question, wrongPattern, correctAnswer }: Correction): boolean {
  if (kind === "rule") return true;
  const shared = termsOf(wordsOf(read(wrongPattern || (question ?? correctAnswer))));
  return wordsOf(read(correctAnswer)).some((token) => isStrong(token) && !token.quantity && shared.has(token.term));
}

function followsPreposition(clause: readonly Token[], at: number): boolean {
  return clause.slice(0, at).some(({ role }) => ["preposition", "from", "to", "without"].includes(role));
}
