import { REMOVED } from "../../../core/sources/secrets.ts";
import type { Passage } from "../../../platform/documents/document.ts";
import { afterSubject } from "../claim/claim.ts";

/** A fact that a page may state. */
export interface Candidate {
  question: string | undefined;
  correct: string;
  /** Where the page says so. */
  passages: Passage[];
}

/** In characters. More is an article, and no longer one fact. */
export const LONGEST_FACT = 500;
export const LONGEST_QUESTION = 300;
export const QUESTION = /[?？]$/;

/** How a page's reader names the parts that lie around its article. */
const AROUND = /^\((footer|aside|cookies)\)$/;
const HIDDEN = "(hidden)";

/** The passages of a page that may hold a fact: its article, without its menus, its code and its secrets. */
export function articleOf(passages: readonly Passage[], isHtml: boolean): Passage[] {
  const start = isHtml ? passages.findIndex(({ kind }) => kind === "heading") : 0;
  return passages
    .slice(Math.max(0, start))
    .filter(({ kind, within, headings }) => kind !== "menu" && within !== "code" && !AROUND.test(headings[0] ?? ""))
    .filter(({ text }) => !text.includes(REMOVED));
}

/**
 * A second answer to a question replaces the first, so facts that share a heading have it in their text instead. A
 * real question stays with its first answer.
 */
export function withOwnQuestions(candidates: readonly Candidate[]): Candidate[] {
  const keyOf = ({ question }: Candidate) => question?.toLowerCase();
  const first = new Map(candidates.toReversed().map((each) => [keyOf(each), each]));
  const last = new Map(candidates.map((each) => [keyOf(each), each]));
  return candidates.map((each) => {
    const { question, correct } = each;
    const [isFirst, isLast] = [first, last].map((ends) => ends.get(keyOf(each))?.correct === correct);
    if (!question || (isFirst && (isLast || QUESTION.test(question)))) return each;
    return { ...each, question: undefined, correct: afterSubject(question, correct) };
  });
}

/** A folded answer is hidden until it is opened, which says nothing of it. */
export const labelsOf = ({ labels }: Pick<Passage, "labels">) => labels.filter((label) => label !== HIDDEN);

/** A passage as it reads without its table or its list. */
export function withLabels(passage: Pick<Passage, "labels" | "text">): string {
  const labels = labelsOf(passage);
  return labels.length > 0 ? `${labels.join(", ")}: ${passage.text}` : passage.text;
}
