import { type Clause, clauseOf } from "../../../text/clauses.ts";
import { ENGLISH } from "../../../text/languages/lexicon.ts";
import { isMeasure } from "../../../text/quantities.ts";
import { WEIGHT } from "../../../text/rarity.ts";
import { NO_TERM, type Term } from "../../../text/term.ts";
import { isStrong, isVerb, Stance, type Token, totalWeight } from "../../../text/token.ts";
import type { Contrast } from "../claim/contrast.ts";
import { type Cue, isNamed, names, weightIn } from "../claim/cue.ts";
import type { Needs } from "../index/sketches.ts";
import { CHECK } from "../index/tuning.ts";
import {
  foreignSubjectOf,
  hasOwnSubject,
  isDisplaced,
  isExchanged,
  isForeign,
  isNarrowed,
  isOnlyOccasion,
  isSetAgainst,
} from "./other-subject.ts";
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
  if (isAsked && !isCommon) return isAside(value, contrast, passage) ? undefined : { share: 1, isLocal: false };

  const clause = clauseOf(value, statement.tokens);
  const isShort = anchor.filter((cue) => isStrong(cue) && !cue.quantity).length <= CHECK.shortSubject;
  const ownSubject = hasOwnSubject(clause, value, contrast);
  if (isCommon && isShort && (ownSubject || isNarrowed(clause, value, contrast))) return undefined;
  if (isCommon && isOnlyOccasion(clause, statement.tokens, contrast)) return undefined;
  if (isSetAgainst(clause, value, statement.tokens, contrast)) return undefined;

  const circles = [
    clause,
    statement.tokens,
    statement.heading,
    ...(ownSubject ? [] : antecedentsOf(passage, contrast)),
    query,
  ];
  // Outside English a word may be one character or mere grammar, so a count of words does not tell a long subject.
  const everyWordCounts = isShort || (isCommon && statement.language !== ENGLISH);
  const missing: Cue[] = [];
  let local = 0;
  for (const cue of anchor) {
    const circle = circles.findIndex((words) =>
      words.some((token) => token !== value && names(cue, token) && !isDisowned(token, cue, value, contrast)),
    );
    const searched = circle < 0 ? circles : isCommon ? circles.slice(0, circle) : [];
    if (
      (everyWordCounts || (isCommon ? cue.kind !== "word" || cue.quantity : cue.kind === "topic")) &&
      searched.some((words) => isDisplaced(cue, words, contrast))
    )
      return undefined;
    if (circle < 0) missing.push(cue);
    else if (circle < LOCAL_CIRCLES) local += cue.weight;
  }

  if (isCommon && isExchanged(missing, clause, value, contrast)) return undefined;

  // A name stands for its kind as well: "Pro" is "the Pro plan".
  const lacking = missing.filter(
    (cue) =>
      !anchor.some((name) => isNamed(name) && name.term === cue.before && !isNamed(cue) && !missing.includes(name)),
  );
  const found = total - totalWeight(lacking);
  if (contrast.anchoredBy === "keywords") {
    return found > 0 || !(ownSubject || query.some(isStrong)) ? { share: found / total, isLocal: false } : undefined;
  }
  if (lacksName(missing, value, contrast, statement.tokens)) return undefined;
  if (isCommon && isShort && isReplaced(lacking, clause, value, contrast)) return undefined;
  const suffices = (weight: number) => weight >= total * shareNeeded(weight, isCommon, contrast, passage);
  return suffices(found) ? { share: found / total, isLocal: suffices(local) } : undefined;
}

/** Many things take 12 days or are free, so such a value needs its subject beyond doubt. Few things are "Concur". */
function isCommonValue(value: Token, contrast: Contrast, isAsked: boolean): boolean {
  const { kind, anchor } = contrast;
  if (kind === "negation" || isMeasured(contrast)) return true;
  // A bare number is common too, unless it counts something: "10 titles".
  const isBareNumber = value.quantity !== undefined && contrast.wrong.every(({ after }) => after === NO_TERM);
  return !isAsked && !value.isName && (isBareNumber || !anchor.some(isNamed));
}

/** An everyday word, late in an answer and away from the question's words, is there for some other reason. */
function isAside(value: Token, { anchor }: Contrast, { statement, earlier }: Passage): boolean {
  if (value.isName || value.quantity || value.word.letterCase !== "lower") return false;
  const hasAnswered = earlier.some(({ tokens }) => weightIn(anchor, tokens) > 0);
  return hasAnswered && weightIn(anchor, statement.tokens) < totalWeight(anchor) * CHECK.asideShare;
}

/** "Our former CEO" and "all but sale items" name the subject only to leave it out. */
function isDisowned(token: Token, cue: Cue, value: Token, { kind }: Contrast): boolean {
  // So does "staff can use the gym, but contractors cannot".
  const reaches = token.clause === value.clause || kind === "negation";
  return (
    reaches &&
    (token.stance & ~cue.stance & ~value.stance & (Stance.former | Stance.denied)) !== 0 &&
    token.start > value.start
  );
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
  const { anchor } = contrast;
  if (missing.some(({ kind }) => kind === "label")) return true;
  if (!missing.some(isNamed)) return false;
  if (anchor.every((cue) => !isNamed(cue) || missing.includes(cue))) return true;

  const topic = anchor.filter(({ kind }) => kind === "topic");
  const present = topic.filter((cue) => !missing.includes(cue));
  if (present.length === topic.length) return false;
  // "Tyrod Taylor" is not "Taylor Heinicke", though "Taylor" alone may be.
  const isTopic = (token: Token | undefined) => present.some(({ term }) => term === token?.term);
  return tokens.some(
    (token, i) =>
      token.isName &&
      isForeign(token, contrast) &&
      (present.length === 0 ? token.start < value.start : isTopic(tokens[i - 1]) || isTopic(tokens[i + 1])),
  );
}

/** "The gym closes at 6" for "the gym opens at 6": a word of the subject is gone, and the clause has a new one. */
function isReplaced(missing: readonly Cue[], clause: Clause, value: Token, contrast: Contrast): boolean {
  if (missing.length === 0) return false;
  if (missing.some(isStrong) || contrast.kind === "negation") {
    return clause.some((token) => isForeign(token, contrast) && !token.quantity && token.weight !== WEIGHT.character);
  }
  // "Contractors get 12 days" for "Employees get 12 days".
  const subject = clause.slice(0, Math.max(0, clause.findIndex(isVerb)));
  const lacksNoun = missing.some(({ weight, kind }) => weight === WEIGHT.generic && kind === "word");
  return (
    lacksNoun && weightIn(contrast.anchor, subject) === 0 && foreignSubjectOf(clause, value, contrast) !== undefined
  );
}

function isMeasured({ wrong }: Contrast): boolean {
  return wrong.some(({ quantity }) => quantity && isMeasure(quantity));
}

function shareNeeded(found: number, isCommon: boolean, contrast: Contrast, { query }: Passage): number {
  const asksMore = query.some((token) => isForeign(token, contrast));
  if (contrast.kind === "negation") return CHECK.negationShare;
  if (contrast.anchoredBy === "question" && asksMore && !isMeasured(contrast)) return CHECK.otherQuestionShare;
  if (found >= CHECK.ampleSubjectWeight) return CHECK.ampleSubjectShare;
  // "How long is the trial?" asks about the free trial, in fewer words.
  return !isCommon || (query.some(isStrong) && !asksMore) ? CHECK.lenientSubjectShare : CHECK.subjectShare;
}

/** A quick test that dismisses most claims: too little of the subject occurs anywhere around the statement. */
export function mayBeAbout(
  { kind, anchor, anchoredBy }: Contrast,
  terms: ReadonlySet<Term>,
  forWarning: boolean,
): boolean {
  if (anchoredBy === "keywords") return true;
  let found = 0;
  for (const cue of anchor) {
    if (terms.has(cue.term) || ((cue.quantity || terms.has(cue.before)) && mayBeUnsaid(cue, anchor)))
      found += cue.weight;
    else if (cue.kind === "label") return false;
  }
  return found >= totalWeight(anchor) * (forWarning ? CHECK.warningShare : leastShareOf(kind, found));
}

/** What `mayBeAbout` asks of a text, as far as single strong words tell. Of several contrasts, any one may be meant. */
export function needsOf([contrast, another]: readonly Contrast[]): Needs {
  if (!contrast || another || contrast.anchoredBy === "keywords") return { words: [], leastShare: 0 };
  const { kind, anchor } = contrast;
  const total = totalWeight(anchor);
  const ampleShare = Math.max(CHECK.ampleSubjectWeight / total, leastShareOf(kind, CHECK.ampleSubjectWeight));
  return {
    words: anchor
      .filter((cue) => isStrong(cue) && !mayBeUnsaid(cue, anchor))
      .map(({ term, weight }) => ({ term, share: weight / total })),
    leastShare: Math.min(ampleShare, leastShareOf(kind, 0)),
  };
}

function leastShareOf(kind: Contrast["kind"], found: number): number {
  if (kind === "negation") return CHECK.negationShare;
  return found >= CHECK.ampleSubjectWeight || kind === "phrase" ? CHECK.ampleSubjectShare : CHECK.lenientSubjectShare;
}

/** A name may stand for the word after it, and a quantity may be written another way. */
function mayBeUnsaid({ kind, quantity }: Cue, anchor: readonly Cue[]): boolean {
  return kind !== "label" && (quantity !== undefined || (kind === "word" && anchor.some(isNamed)));
}
