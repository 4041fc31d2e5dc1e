import type { Contrast, Cue } from "../contrast.ts";
import { comparable, lacksUnit } from "../text/quantities.ts";
import type { Statement } from "../text/statements.ts";
import { NO_TERM } from "../text/term.ts";
import { isStrong, type Span, Stance, type Token, totalWeight } from "../text/token.ts";
import { CHECK } from "../tuning.ts";
import type { Passage } from "./passage.ts";
import { clauseOf, isForeign, matches, subjectOf, weightIn } from "./subject.ts";

export interface Finding {
  /** `wrong` repeats the mistake. `other` gives the subject a value that is neither the wrong nor the correct one. */
  says: "wrong" | "other";
  span: Span;
  /** How fully the statement matches, from 0 to 1. */
  strength: number;
}

/** After a quantity, these make it a point in time and no longer an amount: "12 days in advance". */
const OFFSETS = new Set(["advance", "ahead", "ago", "early", "earlier", "late", "later", "prior", "before"]);

/** Decides whether a statement asserts the contrast's wrong value of its subject. */
export function judge(contrast: Contrast, passage: Passage): Finding | undefined {
  const { tokens } = passage.statement;
  for (const value of wrongValuesIn(tokens, contrast, passage)) {
    const subject = subjectOf(value, contrast, passage);
    if (!subject || isPutRight(value, contrast, passage, subject.isLocal)) continue;
    return { says: "wrong", span: spanOf(value, contrast, passage), strength: subject.share };
  }
  return contrast.kind === "quantity" ? otherValue(contrast, passage) : undefined;
}

/** The tokens at which a statement gives the wrong value, whatever it gives it of. */
export function wrongValuesIn(tokens: readonly Token[], contrast: Contrast, passage: Passage): Token[] {
  const { kind, wrong } = contrast;
  if (kind === "phrase") return phraseIn(tokens, wrong);
  if (kind === "negation" || kind === "omission") return wholeStatementIn(tokens, contrast, passage);
  if (kind === "quantity")
    return tokens.filter((token, i) =>
      wrong.some((cue) => asserts(token, cue, contrast, tokens) && countsTheSame(cue, tokens, i, contrast)),
    );
  const found = foundIn(tokens, wrong, contrast);
  return found.weight >= totalWeight(wrong) * CHECK.valueShare ? found.tokens : [];
}

function foundIn(
  tokens: readonly Token[],
  cues: readonly Cue[],
  contrast: Contrast,
): { weight: number; tokens: Token[] } {
  const found: Token[] = [];
  let weight = 0;
  for (const cue of cues) {
    const hits = tokens.filter((token) => asserts(token, cue, contrast, tokens));
    if (hits.length > 0) weight += cue.weight;
    if (found.length === 0) found.push(...hits);
  }
  return { weight, tokens: found };
}

/** Whether a token is the cue's word, held as the correction's own text holds it. */
function asserts(token: Token, cue: Cue, contrast: Contrast, tokens: readonly Token[]): boolean {
  if (!matches(cue, token) || (token.stance ^ cue.stance) & Stance.denied) return false;
  const distancing = Stance.former | Stance.doubted | Stance.bounded | (contrast.isPresent ? Stance.past : 0);
  return !(token.stance & ~cue.stance & distancing) && !belongsToSubject(token, contrast, tokens);
}

/** The first "Apple" of "Apple TV is made by Apple", or the 12 of "Plan 12". */
function belongsToSubject(token: Token, { anchor }: Contrast, tokens: readonly Token[]): boolean {
  const cue = anchor.find(({ term }) => term === token.term);
  if (!cue) return false;
  if (cue.quantity?.dimension === "label") return true;
  const twins = tokens.filter(({ term }) => term === token.term);
  const inPlace = (twin: Token) => {
    const at = tokens.indexOf(twin);
    return tokens[at + 1]?.term === cue.after || tokens[at - 1]?.term === cue.before;
  };
  return token === (twins.find(inPlace) ?? twins[0]);
}

/** A bare number takes its meaning from the word after it: 12 seats are not 12 days, nor 12 projects. */
function countsTheSame(cue: Cue, tokens: readonly Token[], at: number, contrast: Contrast): boolean {
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (!cue.quantity || !token?.quantity) return false;
  const following = next?.word.form === "in" ? tokens[at + 2] : next;
  if (token.quantity.dimension === "day" && OFFSETS.has(following?.word.form ?? "") && isForeign(following, contrast)) {
    if (!contrast.anchor.some((anchor) => anchor.quantity === undefined && anchor.stance === -1)) return false;
  }
  const rate = tokens.slice(at + 1, at + 4).find(({ role }) => role === "period");
  if (rate && cue.before === -1) return false;
  if (!lacksUnit(token.quantity)) return !lacksUnit(cue.quantity) || cue.after === NO_TERM;
  if (!isForeign(next, contrast) || next.quantity) return true;
  return (
    lacksUnit(cue.quantity) &&
    (cue.after === NO_TERM || tokens.slice(at + 2, at + 5).some(({ term }) => term === cue.after))
  );
}

/** Where only a negation or an omission is wrong, the statement must be the wrong one all but word for word. */
function wholeStatementIn(tokens: readonly Token[], contrast: Contrast, passage: Passage): Token[] {
  const { wrong, kind } = contrast;
  const isDenial = (words: readonly { stance: number }[]) => words.some(({ stance }) => stance & Stance.denied);
  const distancing = Stance.former | Stance.doubted | (contrast.isPresent ? Stance.past : 0);
  const hits: Token[] = [];
  let weight = 0;
  for (const cue of wrong) {
    const hit = tokens.findLast((token) => matches(cue, token));
    if (hit && hit.stance & ~cue.stance & distancing) return [];
    if (hit) hits.push(hit);
    // "They are refundable" leaves its subject to the sentence before, or to the query.
    const isUnderstood = () =>
      cue.quantity === undefined &&
      [passage.statement.heading, passage.earlier.at(-1)?.tokens ?? [], passage.query].some(
        (words) => weightIn([cue], words) > 0,
      );
    if (hit || (!tokens.some((token) => isForeign(token, contrast)) && isUnderstood())) weight += cue.weight;
    else if (cue.isName || cue.quantity) return [];
  }
  const value = hits.findLast(isStrong) ?? hits[0];
  if (!value || weight < totalWeight(wrong) * CHECK.wholeShare || isDenial(hits) !== isDenial(wrong)) return [];
  if (kind === "omission" && mayFillTheGap(tokens, contrast)) return [];
  return [value];
}

/** Whether a statement has words of its own where the correct text adds some, which may say the same. */
function mayFillTheGap(tokens: readonly Token[], contrast: Contrast): boolean {
  const isSaid = (term: number) => contrast.wrong.some((cue) => cue.term === term);
  const attached = contrast.right.find((cue) => isSaid(cue.before) || isSaid(cue.after));
  return tokens.some((token, i) => {
    if (!isForeign(token, contrast)) return false;
    return attached ? tokens[i - 1]?.term === attached.before || tokens[i + 1]?.term === attached.after : true;
  });
}

function phraseIn(tokens: readonly Token[], phrase: readonly Cue[]): Token[] {
  const words = tokens.filter(({ role }) => role !== "mark" && role !== "article");
  return words.filter((_, start) =>
    phrase.every((cue, i) => words[start + i]?.spelling === cue.after && words[start + i]?.stance === cue.stance),
  );
}

/** Whether the answer also gives the correct value, so that the wrong one is more likely a mention than a claim. */
function isPutRight(value: Token, contrast: Contrast, passage: Passage, isLocal: boolean): boolean {
  const { tokens } = passage.statement;
  const right = rightValueIn(tokens, contrast);
  if (right) {
    // "Annual leave is 12 days and sick leave is 15": each value goes with the subject in its own clause.
    const bond = (token: Token) => weightIn(contrast.anchor, clauseOf(token, tokens));
    const rightClause = clauseOf(right, tokens);
    const isOfAnother = rightClause.some((token) => token.start < right.start && isForeign(token, contrast));
    return !(contrast.kind === "quantity" && isOfAnother && bond(value) > bond(right));
  }
  if (isLocal && contrast.kind !== "omission") return false;
  const { earlier, later } = passage;
  return [...earlier, ...later].some((statement) => {
    const elsewhere = rightValueIn(statement.tokens, contrast);
    return (
      elsewhere &&
      (contrast.kind !== "quantity" || subjectOf(elsewhere, contrast, { ...passage, statement, earlier: [] }))
    );
  });
}

function rightValueIn(tokens: readonly Token[], contrast: Contrast): Token | undefined {
  const { right, kind } = contrast;
  const isWhole = kind === "negation" || kind === "omission";
  let weight = 0;
  let first: Token | undefined;
  for (const cue of right) {
    const hit = tokens.find((token) => {
      if (!matches(cue, token) || belongsToSubject(token, contrast, tokens)) return false;
      return (
        isWhole ||
        (!(token.stance & ~cue.stance & (Stance.denied | Stance.former)) &&
          !(contrast.isPresent && token.stance & Stance.past && kind === "quantity"))
      );
    });
    if (hit) weight += cue.weight;
    first ??= hit;
  }
  return kind === "quantity" || weight >= totalWeight(right) * CHECK.rightShare ? first : undefined;
}

function otherValue(contrast: Contrast, passage: Passage): Finding | undefined {
  const { tokens } = passage.statement;
  if (!contrast.anchor.some(isStrong) || rightValueIn(tokens, contrast)) return undefined;
  for (const token of tokens) {
    const { quantity } = token;
    if (!quantity || token.stance || !isForeign(token, contrast)) continue;
    if (
      !contrast.wrong.some(
        (cue) => cue.quantity?.dimension === quantity.dimension && comparable(cue.quantity, quantity),
      )
    )
      continue;
    const subject = subjectOf(token, contrast, passage);
    if (subject) return { says: "other", span: spanOf(token, contrast, passage), strength: subject.share };
  }
  return undefined;
}

/** From the first to the last of the correction's words in the statement. */
function spanOf(value: Token, { anchor, wrong, kind }: Contrast, { statement }: Passage): Span {
  let { start, end } = value;
  for (const token of kind === "quantity" ? clauseOf(value, statement.tokens) : statement.tokens) {
    if (token.start < statement.start || ![anchor, wrong].some((cues) => cues.some((cue) => matches(cue, token))))
      continue;
    start = Math.min(start, token.start);
    end = Math.max(end, token.end);
  }
  return start < statement.start ? { start: statement.start, end: statement.end } : { start, end };
}

/** Whether a statement that is known to be about the contrast's subject gives its wrong value. */
export function givesWrongValue(contrast: Contrast, statement: Statement): boolean {
  const passage = { statement, earlier: [], later: [], query: [] };
  return wrongValuesIn(statement.tokens, contrast, passage).some(
    (value) => !isPutRight(value, contrast, passage, true),
  );
}
