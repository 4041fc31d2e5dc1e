import { clauseOf } from "../../../text/clauses.ts";
import { disownsPrevious } from "../../../text/stance.ts";
import type { Statement } from "../../../text/statements.ts";
import { isStrong, type Span, type Token } from "../../../text/token.ts";
import type { Contrast } from "../claim/contrast.ts";
import { matches } from "../claim/cue.ts";
import { CHECK } from "../index/tuning.ts";
import { namesOtherCompound } from "./compound.ts";
import { isForeign } from "./other-subject.ts";
import type { Passage } from "./passage.ts";
import { subjectOf } from "./subject.ts";
import { rightValuesIn, wrongValuesIn } from "./value.ts";

export interface Finding {
  /** `wrong` repeats the mistake. `other` gives the subject a value that is neither the wrong nor the correct one. */
  says: "wrong" | "other";
  span: Span;
  /** How much of the subject the statement names, from 0 to 1. */
  strength: number;
}

/** Decides whether a statement asserts the contrast's wrong value, of the contrast's subject, and lets it stand. */
export function judge(contrast: Contrast, passage: Passage): Finding | undefined {
  const { statement } = passage;
  const values = wrongValuesIn(statement.tokens, contrast);
  if (values.length > 0 && contrast.kind !== "phrase" && namesOtherCompound(contrast, passage)) return undefined;
  for (const value of values) {
    const subject = contrast.kind === "phrase" ? { share: 1, isLocal: true } : subjectOf(value, contrast, passage);
    if (subject && !isPutRight(value, contrast, passage, subject.isLocal)) {
      return { says: "wrong", span: spanOf(value, contrast, statement), strength: subject.share };
    }
  }
  return contrast.kind === "quantity" ? otherValue(contrast, passage) : undefined;
}

/** Whether a statement that is known to be about the contrast's subject gives its wrong value. */
export function givesWrongValue(contrast: Contrast, { tokens }: Statement): boolean {
  return wrongValuesIn(tokens, contrast).length > 0 && rightValuesIn(tokens, contrast).length === 0;
}

/** Whether the answer also gives the correct value, so that the wrong one is more likely a mention than a claim. */
function isPutRight(value: Token, contrast: Contrast, passage: Passage, isLocal: boolean): boolean {
  const { statement, earlier, later } = passage;
  if (later[0] && disownsPrevious(later[0].tokens)) return true;
  // In "annual leave is 12 days and sick leave is 15", the correct value is there by chance.
  const counts = (right: Token, within: Passage) =>
    contrast.kind !== "quantity" || subjectOf(right, contrast, within) !== undefined;
  if (
    rightValuesIn(statement.tokens, contrast).some((right) => right.clause === value.clause || counts(right, passage))
  )
    return true;

  // A sentence that names the subject and the wrong value is wrong, whatever stands around it.
  if (isLocal && contrast.anchoredBy === "text" && contrast.kind !== "omission") return false;
  return [...earlier, ...later].some((other) =>
    rightValuesIn(other.tokens, contrast).some((right) => counts(right, { ...passage, statement: other, earlier: [] })),
  );
}

function otherValue(contrast: Contrast, passage: Passage): Finding | undefined {
  const { statement } = passage;
  const isAlike = ({ quantity }: Token) =>
    quantity && contrast.wrong.some((cue) => cue.quantity?.dimension === quantity.dimension);
  for (const token of statement.tokens) {
    if (token.stance || !isAlike(token) || !isForeign(token, contrast) || !contrast.anchor.some(isStrong)) continue;
    const subject = subjectOf(token, contrast, passage);
    if (subject && subject.share >= CHECK.warningShare && rightValuesIn(statement.tokens, contrast).length === 0) {
      return { says: "other", span: spanOf(token, contrast, statement), strength: subject.share };
    }
  }
  return undefined;
}

/** From the first to the last of the correction's words around the value. */
function spanOf(value: Token, { anchor, wrong, kind }: Contrast, statement: Statement): Span {
  if (statement.isImplied || kind === "phrase" || value.start < statement.start)
    return { start: statement.start, end: statement.end };
  const cues = anchor.concat(wrong);
  let { start, end } = value;
  for (const token of clauseOf(value, statement.tokens)) {
    // A table cell borrows its column's label from an earlier line.
    if (token.start < statement.start || !cues.some((cue) => matches(cue, token))) continue;
    start = Math.min(start, token.start);
    end = Math.max(end, token.end);
  }
  return { start, end };
}
