import { isMark, isStrong, isVerb, type Token } from "./token.ts";

export type Clause = readonly Token[];

/** An item of a list is a short noun phrase. */
const LONGEST_LIST_ITEM = 3;
const LIST_ROLES = new Set<Token["role"]>(["content", "generic", "apart", "mark", "and", "article"]);

/** Cuts a sentence into clauses, and numbers each token with its own. */
export function splitClauses(tokens: readonly Token[]): Clause[] {
  const clauses: Token[][] = [[]];
  let open = { at: 0, hasWords: false, isComplete: false };
  // A clause goes on after an aside in brackets.
  let interrupted: typeof open | undefined;
  for (let i = 0, token = tokens[0]; token; token = tokens[++i]) {
    const { role, quantity } = token;
    if (open.hasWords && (opensClause(tokens, i) || (open.isComplete && opensClauseAfterWhole(tokens, i)))) {
      if (isMark(token, "(")) interrupted = open;
      open = { at: clauses.push([]) - 1, hasWords: false, isComplete: false };
    }
    token.clause = open.at;
    clauses[open.at]?.push(token);
    open.hasWords ||= role !== "mark" && role !== "and" && role !== "but";
    open.isComplete ||= isVerb(token) || role === "not" || (quantity !== undefined && quantity.dimension !== "label");
    if (interrupted && isMark(token, ")")) [open, interrupted] = [interrupted, undefined];
  }
  return clauses;
}

export function clauseOf(token: Token, tokens: readonly Token[]): Clause {
  return tokens.filter(({ clause }) => clause === token.clause);
}

/** "We do not ship to Bern, Basel or Zurich": an item with no verb of its own belongs to the clause before it. */
export function isListItem(clause: Clause): boolean {
  if (!isMark(clause[0], ",:") && clause[0]?.role !== "and") return false;
  const isPlain = ({ role, quantity, word }: Token) => !quantity && (LIST_ROLES.has(role) || word.form === "or");
  return clause.every(isPlain) && clause.filter(isStrong).length <= LONGEST_LIST_ITEM;
}

function opensClause(tokens: readonly Token[], i: number): boolean {
  const [token, next] = [tokens[i], tokens[i + 1]];
  if (token?.role !== "mark") return token?.role === "but" || token?.role === "that" || token?.role === "if";
  if (isMark(token, "-—")) return token.word.form === "—" || (token.end !== next?.start && !next?.quantity);
  return isMark(token, ";(") || (isMark(token, ",") && tokens[i - 1]?.quantity?.dimension !== "date");
}

/** "Annual and sick leave" is one subject and "Leave: 12 days" one clause. These part only what has a verb or a value. */
function opensClauseAfterWhole(tokens: readonly Token[], i: number): boolean {
  if (!isMark(tokens[i], ":")) return tokens[i]?.role === "and";
  const previous = tokens[i - 1];
  const awaitsObject = isVerb(previous) && !previous?.word.form.endsWith("ed");
  return !awaitsObject && tokens.slice(i).some(isVerb);
}
