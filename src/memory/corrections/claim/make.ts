import type { Context } from "../../../core/context.ts";
import { isQuestion } from "../../../text/stance.ts";
import { read } from "../../../text/statements.ts";
import { isStrong } from "../../../text/token.ts";
import { claimOf, excerpt, isPastedReply } from "./claim.ts";
import { atIssue, changedIn } from "./contrast.ts";
import { type Inference, inferenceBy } from "./inference.ts";
import type { StoredClaim, Texts } from "./texts.ts";

/** The verifier reads this many sentences of a pasted reply, first those that the correct text echoes. */
const MOST_READ = 12;
/** In log-odds: what that echo is worth, and how near the likeliest mistake a second must come to be one too. */
const ECHO = 2;
const NEAR = 1;

/** Whether the mistake is one sentence of several, and nobody has yet said which. */
export function needsVerifier({ kind, claim, wrongPattern }: Pick<Texts, "kind" | "claim" | "wrongPattern">): boolean {
  return kind === "fact" && !claim && isPastedReply(read(wrongPattern));
}

export function makeClaim(ctx: Context, correction: Texts, signal: AbortSignal): Promise<StoredClaim> {
  return claimBy((...pair) => inferenceBy(ctx, pair, signal, "backlog"), correction);
}

/** The claim whose wrong statement is the sentence that most contradicts the correct text. */
export async function claimBy(
  infer: (premise: string, hypothesis: string) => Promise<Inference>,
  correction: Texts,
): Promise<StoredClaim> {
  const [whole, correct] = [read(correction.wrongPattern), read(correction.correctAnswer)];
  const byWords = claimOf({ ...correction, claim: null });
  const changed = changedIn(whole, correct);
  const echoed = atIssue(changed, correct);
  const sentences = [...new Set([...echoed, ...changed])].filter(
    ({ tokens }) => tokens.some(isStrong) && !isQuestion(tokens),
  );

  const weighed = [];
  for (const sentence of sentences.slice(0, MOST_READ)) {
    const { contradiction } = await infer(excerpt(whole, [sentence]), byWords.right);
    weighed.push({ sentence, odds: contradiction + (sentence === echoed[0] ? ECHO : 0) });
  }
  const [best, next] = weighed.sort((a, b) => b.odds - a.odds);
  const chosen = best
    ? [best.sentence, ...(next && next.odds > Math.max(0, best.odds - NEAR) ? [next.sentence] : [])]
    : [];
  return withMistake(correction, chosen.length > 0 ? excerpt(whole, chosen) : byWords.wrong);
}

/** The claim that follows once it is known which words of the wrong text are the mistake. */
export function withMistake(correction: Texts, wrong: string): StoredClaim {
  const { subject, right } = claimOf({ ...correction, wrongPattern: wrong, claim: null });
  return { subject, wrong, right, madeBy: "verifier" };
}
