import { z } from "zod";
import { codesIn, holdsCode } from "../../../text/codes.ts";
import { clipped } from "../../../text/conversation.ts";
import { read, type Statement, wordsOf } from "../../../text/statements.ts";
import { isStrong, strongest, termsOf, totalWeight } from "../../../text/token.ts";
import { plain } from "../../../text/visible.ts";
import { atIssue, type Contrast, changedIn, contrastsOf } from "./contrast.ts";
import { type Cue, weightIn } from "./cue.ts";
import { type Reading, readTexts } from "./reading.ts";
import type { Texts } from "./texts.ts";

export const claimRecord = z
  .object({
    subject: z.string().describe("What it is about. Empty if the correction does not say."),
    wrong: z.string().describe("The mistake, without the rest of a pasted reply. Empty if there is no wrong text."),
    right: z.string(),
    wrongValues: z.array(z.string()).describe("What is in dispute. Quantities are compared by value."),
    rightValues: z.array(z.string()),
    tokens: z.array(z.string()).describe("Wrong codes, URLs and flags, which are compared letter for letter."),
    madeBy: z.enum(["words", "verifier", "reviewer"]),
  })
  .meta({ id: "Claim" });

/** A correction as it is understood. */
export type Claim = z.infer<typeof claimRecord>;

/** In characters. A wrong text this short is taken whole. */
const SHORT_TEXT = 100;
export const LONGEST_STATEMENT = 300;
const MOST_SENTENCES = 2;

export function claimOf(correction: Texts): Claim {
  const reading = readTexts(correction);
  const { claim, question, keywords, entities } = correction;
  const wrong = claim?.wrong ?? mistakeIn(reading.wrong, reading.correct);
  const given = claim?.right ?? clipped(plain(correction.correctAnswer), LONGEST_STATEMENT);
  const contrasts = contrastsOfClaim(reading);
  const spelt = (text: string, part: "anchor" | "wrong" | "right") =>
    spellings(
      text,
      contrasts.flatMap((each) => each[part]),
    );
  const [wrongValues, rightValues] = [spelt(wrong, "wrong"), spelt(given, "right")];
  const isNamedByKeywords = contrasts.every(({ anchoredBy }) => anchoredBy === "keywords");
  const named = isNamedByKeywords
    ? [...keywords, ...entities].slice(0, 3).join(", ")
    : spelt(wrong || given, "anchor").join(" ");

  // "its 60 now not 90" says nothing by itself, but its value can take the wrong one's place.
  const [value = "", replacement = ""] = [wrongValues[0], rightValues[0]];
  const swaps = !claim && contrasts[0]?.kind === "quantity" && wrongValues.length === 1 && rightValues.length === 1;
  const isNote =
    swaps &&
    !question &&
    !wordsOf(read(given)).some(({ isName }) => isName) &&
    !echoes(given, contrasts[0]?.anchor ?? []);
  return {
    subject: claim?.subject ?? (question ? clipped(plain(question), LONGEST_STATEMENT) : named),
    wrong,
    right: isNote ? wrong.replace(value, () => replacement) : given,
    wrongValues,
    rightValues,
    tokens: tokensOf(correction),
    madeBy: claim?.madeBy ?? "words",
  };
}

/** One of a claim's statements, after the subject unless `telling`, by default the wrong one, names that itself. */
export function standingAlone({ subject, wrong }: Claim, statement: string, telling = wrong): string {
  const said = termsOf(wordsOf(read(telling)));
  const isQuoted = subject.split(" ").every((word) => telling.includes(word));
  if (isQuoted || strongest(wordsOf(read(subject))).every(({ term }) => said.has(term))) return statement;
  return afterSubject(subject, statement);
}

export function afterSubject(subject: string, statement: string): string {
  return /[?？:.]$/.test(subject) ? `${subject} ${statement}` : `${subject}: ${statement}`;
}

export function contrastsOfClaim({ correction, contrasts, question, keywords }: Reading): readonly Contrast[] {
  const { claim } = correction;
  if (!claim || correction.kind === "rule") return contrasts;
  const asked = claim.madeBy === "reviewer" ? read(claim.subject) : question;
  return contrastsOf(read(claim.wrong), read(claim.right), { question: asked, keywords });
}

export function tokensOf({ kind, claim, wrongPattern, correctAnswer }: Texts): string[] {
  const right = claim?.right ?? correctAnswer;
  const wrong = claim?.wrong ?? wrongPattern;
  return kind === "rule" || wrong.length > LONGEST_STATEMENT
    ? []
    : codesIn(wrong).filter((code) => !holdsCode(right, code));
}

export function isPastedReply(wrong: readonly Statement[]): boolean {
  return wrong.length > MOST_SENTENCES || (wrong.length > 1 && (wrong.at(-1)?.end ?? 0) > SHORT_TEXT);
}

/** The part of a wrong text that the correct one takes issue with, as far as their words tell. */
export function mistakeIn(wrong: readonly Statement[], correct: readonly Statement[]): string {
  const disputed = isPastedReply(wrong) ? atIssue(changedIn(wrong, correct), correct).slice(0, MOST_SENTENCES) : [];
  return excerpt(wrong, disputed.length > 0 ? disputed : wrong);
}

/** Some sentences of a text, in their order, with what they need of the rest to be understood. */
export function excerpt(whole: readonly Statement[], chosen: readonly Statement[]): string {
  const isNeeded = (next: Statement | undefined) => next && chosen.includes(next) && next.tokens[0]?.role === "pronoun";
  const kept = whole.filter((statement, i) => chosen.includes(statement) || isNeeded(whole[i + 1]));
  return clipped(inProse(kept), LONGEST_STATEMENT);
}

/** Statements as running text, each heading before the first that stands under it. */
export function inProse(statements: readonly Statement[]): string {
  const parts = statements.flatMap(({ text, heading }, i) => {
    const before = statements[i - 1];
    const isKnown =
      before && [before.heading.text, before.text, `${before.heading.text} ${before.text}`].includes(heading.text);
    return heading.text && !isKnown
      ? [ended(plain(heading.text), ":"), ended(plain(text), ".")]
      : ended(plain(text), ".");
  });
  const prose = parts.filter(Boolean).join(" ");
  return statements.at(-1)?.text.endsWith(".") ? prose : prose.replace(/\.$/, "");
}

function ended(text: string, mark: string): string {
  return !text || /[.!?:;,。！？：]["')]?$/.test(text) ? text : text + mark;
}

function echoes(text: string, subject: readonly Cue[]): boolean {
  const strong = subject.filter(isStrong);
  return 2 * weightIn(strong, wordsOf(read(text))) >= totalWeight(strong);
}

/** The words of a text that stand for these cues, in its order, with neighbours joined. */
function spellings(text: string, cues: readonly Cue[]): string[] {
  const terms = new Set(cues.map(({ term }) => term));
  const spans: { start: number; end: number }[] = [];
  for (const { tokens, isComposed } of read(text)) {
    for (const { term, spelling, start, end } of isComposed ? [] : tokens) {
      if (!terms.delete(term) && !terms.delete(spelling)) continue;
      const last = spans.at(-1);
      if (last && start - last.end <= 1) last.end = Math.max(last.end, end);
      else spans.push({ start, end });
    }
  }
  return spans.map(({ start, end }) => text.slice(start, end));
}
