import { isMark, isStrong, isVerb, Stance, type Token } from "./token.ts";

/** Light verbs in the past tense, which date a clause as "was" does. */
const PAST_VERBS = new Set(["took", "lasted", "got", "received", "gave", "offered", "charged"]);
/** Before a year or a month, these date a clause: "until 2025". */
const BEFORE_A_DATE = new Set(["until", "before", "prior"]);

/** Cuts a sentence into clauses, and marks each token that the sentence does not plainly assert. */
export function markStances(tokens: readonly Token[]): void {
  const clauses = splitClauses(tokens);
  const tellsOfChange = tokens.some((token) => token.role === "change");
  let handedOn = 0;
  for (const [i, clause] of clauses.entries()) {
    const previous = clauses[i - 1];
    markDenial(clause);
    markTense(clause, tellsOfChange);
    markDoubt(clause, previous);
    if (previous && continuesList(clause)) mark(clause, (previous.findLast(isStrong)?.stance ?? 0) & ~Stance.bounded);
    if (clause.some((token) => token.role === "now" || token.role === "but")) handedOn = 0;
    mark(clause, clause.some((token) => token.role === "present") ? handedOn & ~Stance.former : handedOn);
    handedOn = stanceHandedOn(clause, clauses[i + 1]) || (clause.some(isStrong) ? 0 : handedOn);
  }
  if (isQuestion(tokens)) mark(tokens, Stance.doubted);
}

export function isQuestion(tokens: readonly Token[]): boolean {
  return isMark(
    tokens.findLast((token) => !isMark(token, "\"')!")),
    "?？",
  );
}

function mark(tokens: readonly Token[], stance: number): void {
  if (stance) for (const token of tokens) token.stance |= stance;
}

function splitClauses(tokens: readonly Token[]): Token[][] {
  let clause: Token[] = [];
  const clauses = [clause];
  let isComplete = false;
  let hasWords = false;
  for (const [i, token] of tokens.entries()) {
    const { role } = token;
    // "Annual and sick leave" is one subject, so "and" parts only what already has a verb or a value.
    const opens =
      role === "but" || role === "that" || role === "if" || (role === "and" && isComplete) || isBreak(tokens, i);
    if (opens && hasWords) {
      clause = [];
      clauses.push(clause);
      isComplete = hasWords = false;
    }
    token.clause = clauses.length - 1;
    clause.push(token);
    isComplete ||= isVerb(token) || token.quantity !== undefined || role === "not";
    hasWords ||= role !== "mark" && role !== "and" && role !== "but";
  }
  return clauses;
}

function isBreak(tokens: readonly Token[], i: number): boolean {
  const token = tokens[i];
  if (token?.role !== "mark") return false;
  if (token.word.form === "-") return token.end !== tokens[i + 1]?.start && !tokens[i + 1]?.quantity;
  return isMark(token, ",;()—") && !(isMark(token, ",") && tokens[i - 1]?.quantity?.dimension === "date");
}

/** "We do not ship to Bern, Basel or Zurich": an item with no verb of its own is held as the one before it. */
function continuesList(clause: readonly Token[]): boolean {
  if (!isMark(clause[0], ",") && clause[0]?.role !== "and") return false;
  return (
    clause.every(
      ({ role, quantity, word }) =>
        !quantity &&
        (role === "content" || role === "mark" || role === "and" || role === "article" || word.form === "or"),
    ) && clause.filter(isStrong).length <= 3
  );
}

function markDenial(clause: readonly Token[]): void {
  let whole = false;
  let onward = false;
  for (const [i, token] of clause.entries()) {
    const previous = clause[i - 1];
    // "12 days not 15" denies only what follows, and "12 days is not enough" all of its clause.
    if (token.role === "not" && !(previous?.quantity && clause[i + 1]?.quantity)) whole = true;
    else if (token.role === "not" || token.role === "without") onward = true;
    else if (token.role === "no" && isMark(previous, ":")) whole = true;
    else if (token.role === "present" && previous?.role !== "pronoun" && clause[0]?.word.form !== "no") onward = false;
    if (onward) token.stance |= Stance.denied;
  }
  if (whole) mark(clause, Stance.denied);
  for (const [i, token] of clause.entries()) {
    if (token.word.negative || clause[i - 1]?.role === "non") token.stance ^= Stance.denied;
  }
}

function markTense(clause: readonly Token[], tellsOfChange: boolean): void {
  let stance = 0;
  let isOldValue = false;
  // Where the verb comes last, its tense reaches back over the clause.
  if (clause.findLast((token) => token.role !== "mark")?.role === "past") stance = Stance.past;
  if (clause.some(isFormerly) && !clause.some((token) => token.role === "now")) stance |= Stance.former;
  for (const [i, token] of clause.entries()) {
    const { role } = token;
    if (role === "now") stance = 0;
    else if (role === "present") stance &= ~Stance.past;
    else if (role === "formerly") stance |= Stance.former;
    else if (role === "past" || PAST_VERBS.has(token.word.form)) stance |= Stance.past;
    else if (role === "from") isOldValue = tellsOfChange;
    else if (role === "to") isOldValue = false;
    // "Was changed to 12" tells how things are now.
    if (role === "change") stance &= ~Stance.past;
    token.stance |= stance | (isOldValue ? Stance.former : 0);
    if (token.quantity && clause[i - 1]?.role === "beyond") token.stance |= Stance.bounded;
  }
}

function isFormerly(token: Token, i: number, clause: readonly Token[]): boolean {
  if (token.role === "formerly") return i === 0 || !clause.slice(0, i).some((before) => before.role === "present");
  if (!BEFORE_A_DATE.has(token.word.form) || clause.some(({ role }) => role === "present")) return false;
  return (
    clause.slice(0, i).every((before) => before.weight === 0) &&
    clause
      .slice(i + 1, i + 3)
      .some((after) => after.quantity?.dimension === "none" || after.quantity?.dimension === "monthOfYear")
  );
}

function markDoubt(clause: readonly Token[], previous: readonly Token[] | undefined): void {
  const from = clause.findIndex(({ role }) => role === "if" || role === "hearsay");
  if (from >= 0) mark(clause.slice(from), Stance.doubted);
  if (!clause.some(disowns)) return;
  mark(clause, Stance.doubted);
  // "…, but that is outdated" has nothing of its own to disown.
  if (previous && !clause.some(isStrong)) mark(previous, Stance.doubted);
}

/** "It is a myth" disowns a statement, while "sorry for the mistake" and "the wrong size" do not. */
function disowns(token: Token, i: number, clause: readonly Token[]): boolean {
  if (token.role !== "untrue") return false;
  const next = clause[i + 1];
  if (token.word.form.endsWith("ly")) return true;
  return (
    !(next && isStrong(next)) &&
    !clause
      .slice(Math.max(0, i - 3), i)
      .some(({ word }) => word.form === "for" || word.form === "my" || word.form === "by")
  );
}

/** What a clause that only introduces the next one says of it: "Previously, …", "It is a myth that …". */
function stanceHandedOn(clause: readonly Token[], next: readonly Token[] | undefined): number {
  const introduces = next?.[0]?.role === "that";
  const last = clause.findLast((token) => token.role !== "mark");
  if (!last) return 0;
  if (introduces) {
    const isReport = clause.some(({ role }) => role === "untrue" || role === "hearsay");
    const isUnsure =
      last.stance & Stance.denied && next.length > 1 && next[0]?.word.form === "that" && !isVerb(next[1]);
    return isReport || isUnsure ? Stance.doubted : 0;
  }
  return clause.some((token) => token.role === "past" || token.role === "present")
    ? 0
    : clause.some(isFormerly) && clause.filter(isStrong).length <= 3
      ? Stance.former
      : 0;
}
