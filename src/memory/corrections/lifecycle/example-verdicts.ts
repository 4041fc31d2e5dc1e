import { Refusal } from "../../../platform/errors.ts";
import { judgeAgainst } from "../check/judge-answer.ts";
import { makeClaim, needsVerifier } from "../claim/make.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction, Example } from "../correction.ts";
import { contradictionIn } from "./example.ts";

const CLAIM_TIMEOUT_MS = 30_000;

export interface BrokenExample {
  example: Example;
  /** The rest of a sentence about it. */
  why: string;
}

type Case = Pick<Example, "answer" | "query">;

/** Why a correction cannot have this example, if so. It may wait for a model, so hold no lock. */
export async function objectionTo(
  ctx: CorrectionsContext,
  correction: Correction,
  example: Example,
): Promise<string | undefined> {
  const contradiction = contradictionIn(correction, example);
  if (contradiction) return contradiction;

  // An example pulls its near copies with it, and the correction's own text may be one.
  const { wrongPattern, correctAnswer, question } = correction;
  const own = { answer: example.expect === "pass" ? wrongPattern : correctAnswer, query: question };
  if ((await judge(ctx, own, correction, [example])).verdict !== example.expect) return undefined;
  if ((await judge(ctx, own, correction)).verdict === example.expect) return undefined;
  return example.expect === "pass"
    ? "is so near the correction's own wrong text that this would pass too"
    : "is so near the correction's own correct text that this would be blocked too";
}

/** The examples that an edit goes against. It may wait for a model, so hold no lock. */
export async function brokenBy(ctx: CorrectionsContext, was: Correction, edited: Correction): Promise<BrokenExample[]> {
  const will = await withClaim(ctx, edited);
  const broken: BrokenExample[] = [];
  for (const example of was.examples) {
    const why = (await objectionTo(ctx, will, example)) ?? (await reversal(ctx, was, will, example));
    if (why) broken.push({ example, why });
  }
  return broken;
}

/** A reworded correction gets its claim only later, and it is that which the examples will meet. */
async function withClaim(ctx: CorrectionsContext, correction: Correction): Promise<Correction> {
  if (ctx.verifier.state !== "ready" || !needsVerifier(correction)) return correction;
  const signal = AbortSignal.timeout(CLAIM_TIMEOUT_MS);
  try {
    return { ...correction, claim: await makeClaim(ctx, correction, signal) };
  } catch (error) {
    throw signal.aborted ? tooSlow() : error;
  }
}

async function reversal(
  ctx: CorrectionsContext,
  was: Correction,
  will: Correction,
  example: Example,
): Promise<string | undefined> {
  const after = await judge(ctx, example, will);
  if (after.verdict === example.expect) return undefined;
  const before = await judge(ctx, example, was);
  if (before.verdict !== example.expect) return undefined;
  if (before.degraded !== after.degraded) throw tooSlow();
  return example.expect === "block" ? "would no longer be blocked" : "would be blocked";
}

async function judge(
  ctx: CorrectionsContext,
  { answer, query }: Case,
  correction: Correction,
  examples: Example[] = [],
) {
  const checked = { answer, query: query ?? undefined };
  const { blocks, degraded } = await judgeAgainst(ctx, checked, [{ ...correction, examples }]);
  return { verdict: blocks.length > 0 ? "block" : "pass", degraded };
}

function tooSlow(): Refusal {
  const cause = "The verifier did not answer in time, so the edit could not be tried on the examples. Send it again.";
  return new Refusal("unavailable", cause);
}
