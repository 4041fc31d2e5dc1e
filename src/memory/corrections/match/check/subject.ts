import type { Contrast, Cue } from "../contrast.ts";
import { sameQuantity } from "../text/quantities.ts";
import { NO_TERM } from "../text/term.ts";
import { isStrong, isVerb, type Token, totalWeight } from "../text/token.ts";
import { CHECK } from "../tuning.ts";
import type { Passage } from "./passage.ts";

export interface SubjectMatch {
  /** The share of the anchor that was found. */
  share: number;
  /** Whether the statement names the subject itself, with no help from the query or earlier sentences. */
  isLocal: boolean;
}

export function matches(cue: Cue, token: Token): boolean {
  if (cue.term === token.term) return true;
  return cue.quantity !== undefined && token.quantity !== undefined && sameQuantity(cue.quantity, token.quantity);
}

/** The weight of the cues that occur among the tokens. */
export function weightIn(cues: readonly Cue[], tokens: readonly Token[]): number {
  let weight = 0;
  for (const cue of cues) if (tokens.some((token) => names(cue, token))) weight += cue.weight;
  return weight;
}

export function clauseOf(token: Token, tokens: readonly Token[]): Token[] {
  return tokens.filter(({ clause }) => clause === token.clause);
}

/**
 * Decides whether a value is said of the contrast's subject. Each word of the subject is sought outwards from the
 * value: in its clause, its sentence, its headings, the sentences before and the query. Meeting another word in its
 * place on the way settles that the value belongs to something else.
 */
export function subjectOf(value: Token, contrast: Contrast, passage: Passage): SubjectMatch | undefined {
  const { anchor } = contrast;
  if (anchor.length === 0) return { share: 1, isLocal: false };
  const { tokens, heading } = passage.statement;
  const clause = clauseOf(value, tokens);
  const isStrict = value.quantity !== undefined || !isStrong(value);
  const ownSubject = hasOtherSubject(clause, value, contrast, passage.query);
  if (ownSubject && isStrict && !anchor.some((cue) => cue.isName)) return undefined;
  if (value.quantity && isAboutAPartOf(clause, value, contrast, passage.query)) return undefined;

  const antecedents = ownSubject ? [] : antecedentsOf(passage, contrast);
  const circles = [clause, tokens, heading, ...antecedents, passage.query];
  let found = 0;
  let local = 0;
  for (const cue of anchor) {
    const circle = circles.findIndex((words) => words.some((token) => token !== value && names(cue, token)));
    const passed = circle < 0 ? circles : circles.slice(0, circle);
    if (passed.some((words) => isDisplaced(cue, words, contrast, passage.query, words === clause || circle >= 0)))
      return undefined;
    if (circle < 0 && cue.quantity?.dimension === "label") return undefined;
    if (circle >= 0) found += cue.weight;
    if (circle >= 0 && circle <= 2) local += cue.weight;
  }

  const total = totalWeight(anchor);
  const suffices = (weight: number) =>
    weight >= total * (weight >= CHECK.ampleSubjectWeight ? CHECK.ampleSubjectShare : CHECK.subjectShare);
  if (suffices(found)) return { share: found / total, isLocal: suffices(local) };
  return contrast.isAnchorOptional && (found > 0 || !(ownSubject || passage.query.some(isStrong)))
    ? { share: 0, isLocal: false }
    : undefined;
}

/** As a subject, "Plan 17" is not named by any 17. */
function names(cue: Cue, token: Token): boolean {
  return cue.quantity?.dimension === "label" ? cue.term === token.term : matches(cue, token);
}

/** A word that could name a subject, and that neither the correction nor the query uses. */
export function isForeign(token: Token | undefined, { anchor, wrong, right }: Contrast): token is Token {
  if (!token || !isStrong(token) || token.role !== "content") return false;
  const isIt = (cue: Cue) => names(cue, token);
  return !anchor.some(isIt) && !wrong.some(isIt) && !right.some(isIt);
}

/** "Shipping takes 12 days": the clause names none of the anchor, and opens with a subject of its own. */
function hasOtherSubject(clause: readonly Token[], value: Token, contrast: Contrast, query: readonly Token[]): boolean {
  const telling = contrast.anchor.some(isStrong) ? contrast.anchor.filter(isStrong) : contrast.anchor;
  if (weightIn(telling, clause) > 0) return false;
  const isNew = (token: Token) => isForeign(token, contrast) && !token.quantity;
  const at = clause.indexOf(value);
  // "12 days of sick leave"
  if (clause[at + 1]?.word.form === "of" && clause.slice(at + 2, at + 4).some(isNew)) return true;
  for (const token of clause.slice(0, at)) {
    if (token.role === "pronoun" || token.role === "that" || isVerb(token) || /^(?:you|we|i)$/.test(token.word.form))
      return false;
    if (isNew(token) && !(query.some(({ term }) => term === token.term) && weightIn(telling, query) > 0)) return true;
  }
  return false;
}

/** "Annual leave carryover is 12 days": the subject only qualifies another noun. */
function isAboutAPartOf(clause: readonly Token[], value: Token, contrast: Contrast, query: readonly Token[]): boolean {
  return clause.some((token, i) => {
    const [previous, next] = [clause[i - 1], clause[i + 1]];
    if (
      !previous ||
      token.start >= value.start ||
      !(isVerb(next) || next?.word.form === ":") ||
      token.isName ||
      token.quantity
    )
      return false;
    if (
      !isForeign(token, contrast) ||
      /(?:ly|ed)$/.test(token.word.form) ||
      query.some(({ term }) => term === token.term)
    )
      return false;
    return contrast.anchor.some(
      (cue) => cue.term === previous.term && isStrong(cue) && !cue.isName && cue.after === NO_TERM,
    );
  });
}

/** The sentences before, back to the nearest that has a subject of its own. */
function antecedentsOf({ earlier }: Passage, contrast: Contrast): Token[][] {
  const antecedents: Token[][] = [];
  for (const { tokens } of earlier.slice(-2).reverse()) {
    antecedents.push(tokens);
    if (tokens[0]?.role !== "pronoun" && tokens.some((token) => isForeign(token, contrast))) break;
  }
  return antecedents;
}

/** Whether another word stands where the cue would: "sick leave" for "annual leave", "Plan 18" for "Plan 17". */
function isDisplaced(
  cue: Cue,
  words: readonly Token[],
  contrast: Contrast,
  query: readonly Token[],
  _near: boolean,
): boolean {
  const isRival = (token: Token | undefined) =>
    isForeign(token, contrast) &&
    (cue.quantity !== undefined) === (token.quantity !== undefined) &&
    (token.isName || !cue.isName || token.quantity !== undefined);
  if (!isStrong(cue)) return false;
  return words.some((token, i) => {
    if (token.term === cue.after && isRival(words[i - 1])) return true;
    if (token.term !== cue.before) return false;
    const next = words[i + 1]?.role === "article" ? words[i + 2] : words[i + 1];
    return (
      isRival(next) &&
      (isStrong(token) ||
        token.role === "generic" ||
        (words !== query && !words.some((other) => other.term === cue.after)))
    );
  });
}
