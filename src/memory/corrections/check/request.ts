import { z } from "zod";
import { subject } from "../../../core/subjects.ts";
import { examinedText, MAX_QUERY, optional } from "../../../platform/text.ts";
import { history } from "../../../text/conversation.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { scopeRequest } from "../index/scope.ts";
import { domainNotice } from "../index/used-domains.ts";
import { shownTo } from "../public-part.ts";
import { noticeFor } from "./notice.ts";
import { RequestChecks } from "./request-checks.ts";
import { DOUBTS, type Hit, MAX_HITS, type Verdict } from "./verdict.ts";

export const checkRequest = z.object({
  answer: examinedText(1_000_000)
    .describe("The model's answer.")
    .meta({ example: "You get twelve days of annual leave." }),
  query: optional(examinedText(MAX_QUERY)).describe(
    "The question that was asked. It tells what a short answer is about.",
  ),
  history,
  ...scopeRequest.shape,
  subject: optional(subject),
  explain: optional(z.boolean()).describe("Also list the candidates that passed, and why."),
});

const span = z.object({ start: z.int(), end: z.int() }).describe("Where in the answer, in UTF-16 code units.");

const sentence = z.string().describe("Why, in a sentence for a person.");

const hit = z.object({
  id: z.string(),
  correct: z.string(),
  source: z.string(),
  span,
  reason: sentence,
  confidence: z.number().describe("How likely it is that the answer repeats the mistake, from 0 to 1."),
});

export const checkReply = z.object({
  ok: z.boolean().describe("False: do not send this answer."),
  corrections: z.array(hit).describe("The corrections that the answer goes against, best first."),
  warnings: z
    .array(hit.extend({ reason: z.enum(DOUBTS), detail: sentence }))
    .describe("Claims that are doubtful but not known to be wrong."),
  passed: z.array(hit).optional().describe("With `explain`: the corrections that were weighed and cleared."),
  notice: z
    .string()
    .optional()
    .describe("With a block: what the key's app shows its user instead. Absent with `asOf`."),
  checkId: z.string().optional().describe("By which a block can be reported as wrong. Absent with `asOf`."),
  degraded: z.boolean().optional().describe("True: a model that should have read the whole answer did not."),
  ...domainNotice.shape,
});

type CheckRequest = z.output<typeof checkRequest>;
type CheckReply = z.infer<typeof checkReply>;

/** Blocks an answer that asserts what a correction calls wrong. */
export async function checkAnswer(ctx: CorrectionsContext, request: CheckRequest): Promise<CheckReply> {
  const checks = new RequestChecks(ctx, request);
  const { verdict, mistakes } = await checks.check(request.answer);
  const notice = mistakes.length > 0 ? noticeFor(ctx, mistakes) : undefined;
  return { ...(await toCheckReply(ctx, verdict, request)), notice, checkId: checks.checkId };
}

export async function toCheckReply(
  ctx: CorrectionsContext,
  { blocks, warnings, passed, degraded }: Verdict<Correction>,
  { explain, domain }: CheckRequest,
): Promise<CheckReply> {
  const shown = (each: Hit<Correction>) => toHit({ ...each, correction: shownTo(ctx.caller, each.correction) });
  return {
    ok: blocks.length === 0,
    corrections: blocks.slice(0, MAX_HITS).map(shown),
    warnings: warnings.slice(0, MAX_HITS).map((each) => ({ ...shown(each), reason: each.doubt, detail: each.reason })),
    passed: explain ? passed.slice(0, MAX_HITS).map(shown) : undefined,
    degraded: degraded || undefined,
    ...(await ctx.indexes.noticeOf(ctx, domain)),
  };
}

function toHit({ correction, span, reason, confidence }: Hit<Correction>): z.infer<typeof hit> {
  const { correctionId: id, correctAnswer: correct, sourceRef: source } = correction;
  return { id, correct, source, span, reason, confidence: Math.round(confidence * 1000) / 1000 };
}
