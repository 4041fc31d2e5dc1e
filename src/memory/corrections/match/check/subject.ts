import type { Contrast } from "../contrast.ts";
import { type Cue, isNamed, names, weightIn } from "../cue.ts";
import { type Clause, clauseOf } from "../text/clauses.ts";
import { isMeasure } from "../text/quantities.ts";
import { WEIGHT } from "../text/rarity.ts";
import { isStrong, type Token, totalWeight } from "../text/token.ts";
import { CHECK } from "../tuning.ts";
import { foreignSubjectOf, hasOwnSubject, isDisplaced, isForeign, isNarrowed } from "./other-subject.ts";
import type { Passage } from "./passage.ts";

export interface SubjectMatch {
  /** The share of the anchor that was found. */
  share: number;
  /** Whether the statement names the subject itself, with no help from the query or earlier sentences. */
  isLocal: boolean;
}

/** The clause, the sentence and the headings are a statement's own. */
const LOCAL_CIRCLES = 3;

/**
 * Decides whether a value is said of the contrast's subject. Each word of the subject is sought outwards from the
 * value: in its clause, its sentence, its headings, the sentences before and the query. Meeting another word in its
 * place on the way settles that the value belongs to something else.
 */
export function subjectOf(value: Token, contrast: Contrast, passage: Passage): SubjectMatch | undefined {
  const { anchor } = contrast;
  if (anchor.length === 0) return { share: 1, isLocal: false };
  const { statement, query } = passage;
  const total = totalWeight(anchor);
  const isAsked = contrast.anchoredBy === "question" && weightIn(anchor, query) >= total * CHECK.askedShare;
  const isCommon = isCommonValue(value, contrast, isAsked);
  if (isAsked && !isCommon) return { share: 1, isLocal: false };

  const clause = clauseOf(value, statement.tokens);
  const isShort = anchor.filter(isStrong).length <= CHECK.shortSubject;
  const ownSubject = hasOwnSubject(clause, value, contrast);
  if (isCommon && isShort && (ownSubject || isNarrowed(clause, value, contrast))) return undefined;

  const circles = [
    clause,
    statement.tokens,
    statement.heading,
    ...(ownSubject ? [] : antecedentsOf(passage, contrast)),
    query,
  ];
  const missing: Cue[] = [];
  let local = 0;
  for (const cue of anchor) {
    const circle = circles.findIndex((words) => words.some((token) => token !== value && names(cue, token)));
    const searched = circle < 0 ? circles : isCommon ? circles.slice(0, circle) : [];
    if ((isShort || cue.kind !== "word" || cue.quantity) && searched.some((words) => isDisplaced(cue, words, contrast)))
      return undefined;
    if (circle < 0) missing.push(cue);
    else if (circle < LOCAL_CIRCLES) local += cue.weight;
  }

  const found = total - totalWeight(missing);
  if (contrast.anchoredBy === "keywords") {
    return found > 0 || !(ownSubject || query.some(isStrong)) ? { share: found / total, isLocal: false } : undefined;
  }
  if (lacksName(missing, value, contrast, statement.tokens)) return undefined;
  if (isCommon && isShort && isReplaced(missing, clause, value, contrast)) return undefined;
  const suffices = (weight: number) => weight >= total * shareNeeded(weight, isCommon, contrast, passage);
  return suffices(found) ? { share: found / total, isLocal: suffices(local) } : undefined;
}

/** Many things take 12 days or are free, so such a value needs its subject beyond doubt. Few things are "Concur". */
function isCommonValue(value: Token, { kind, anchor }: Contrast, isAsked: boolean): boolean {
  if (kind === "negation" || (value.quantity && isMeasure(value.quantity))) return true;
  return !isAsked && !value.isName && (value.quantity !== undefined || !anchor.some(isNamed));
}

/** The sentences before, back to the nearest that has a subject of its own. */
function antecedentsOf({ earlier }: Passage, contrast: Contrast): Token[][] {
  const antecedents: Token[][] = [];
  for (const { tokens } of earlier.slice(-CHECK.antecedents).reverse()) {
    antecedents.push(tokens);
    if (tokens[0]?.role !== "pronoun" && tokens.some((token) => isForeign(token, contrast))) break;
  }
  return antecedents;
}

/** No share of other words makes up for the plan's number, or for the name of whom or what the claim is about. */
function lacksName(missing: readonly Cue[], value: Token, contrast: Contrast, tokens: readonly Token[]): boolean {
  const allMissing = (test: (cue: Cue) => boolean) =>
    missing.some(test) && missing.filter(test).length === contrast.anchor.filter(test).length;
  if (missing.some(({ kind }) => kind === "label") || allMissing(isNamed)) return true;
  return (
    allMissing(({ kind }) => kind === "topic") &&
    tokens.some((token) => token.start < value.start && token.isName && isForeign(token, contrast))
  );
}

/** "The gym closes at 6" for "the gym opens at 6": a word of the subject is gone, and the clause has a new one. */
function isReplaced(missing: readonly Cue[], clause: Clause, value: Token, contrast: Contrast): boolean {
  const isNew = (token: Token) =>
    isForeign(token, contrast) && !token.quantity && token.word.weight !== WEIGHT.character;
  if (missing.some(isStrong) || (contrast.kind === "negation" && missing.length > 0)) return clause.some(isNew);
  return (
    missing.some(({ weight, kind }) => weight === WEIGHT.generic && kind === "word") &&
    foreignSubjectOf(clause, value, contrast) !== undefined &&
    weightIn(
      contrast.anchor,
      clause
        .slice(0, clause.findIndex((token) => token.role === "present" || token.role === "light") + 1)
        .filter(isStrong),
    ) === 0
  );
}

function shareNeeded(found: number, isCommon: boolean, contrast: Contrast, { query }: Passage): number {
  if (contrast.kind === "negation") return CHECK.negationShare;
  if (found >= CHECK.ampleSubjectWeight) return CHECK.ampleSubjectShare;
  // "How long is the trial?" asks about the free trial, in fewer words.
  const asksNothingElse = query.some(isStrong) && !query.some((token) => isForeign(token, contrast));
  return asksNothingElse || !isCommon ? CHECK.lenientSubjectShare : CHECK.subjectShare;
}
