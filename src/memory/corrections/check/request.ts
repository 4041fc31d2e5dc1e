import { z } from "zod";
import { domainName } from "../../../core/domains.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { checkIdOf } from "../../../core/outcomes/check-id.ts";
import { recordOutcome } from "../../../core/outcomes/record.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { subject } from "../../../core/subjects.ts";
import { examinedText, MAX_QUERY, optional } from "../../../platform/text.ts";
import { history } from "../../../text/conversation.ts";
import { type CheckVerdict, checkByMeaning } from "../assist/semantic-check.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { servingScope } from "../index/scope.ts";
import { asOf, standpointAt } from "../insight/time-travel.ts";

/** Of each list in the reply. One block is enough to stop an answer; the rest only guide its rewrite. */
const MAX_HITS = 100;

export const checkRequest = z.object({
  answer: examinedText(1_000_000)
    .describe("The model's answer.")
    .meta({ example: "You get twelve days of annual leave." }),
  query: optional(examinedText(MAX_QUERY)).describe(
    "The question that was asked. It tells what a short answer is about.",
  ),
  history,
  domain: optional(domainName).describe("Default: every domain that the key may read."),
  subject: optional(subject),
  asOf,
});

const span = z.object({ start: z.int(), end: z.int() }).describe("Where in the answer, in UTF-16 code units.");

const hit = z.object({ id: z.string(), correct: z.string(), source: z.string(), span });

export const checkReply = z.object({
  ok: z.boolean().describe("False: do not send this answer."),
  corrections: z.array(hit).describe("The corrections that the answer goes against, best first."),
  warnings: z
    .array(hit.extend({ reason: z.enum(["other_value", "right_in_another_domain"]) }))
    .describe("Claims that are doubtful but not known to be wrong."),
  checkId: z.string().optional().describe("By which a block can be reported as wrong. Absent with `asOf`."),
  degraded: z
    .boolean()
    .optional()
    .describe("True: `semanticCheck` is on, and the model did not read the whole answer."),
});

/** Blocks an answer that asserts what a correction calls wrong. */
export async function checkAnswer(
  ctx: CorrectionsContext,
  request: z.output<typeof checkRequest>,
): Promise<z.infer<typeof checkReply>> {
  if (request.asOf) {
    const then = await standpointAt(ctx, request.asOf);
    return toCheckReply(await verdictOn(then.ctx, request, then.at));
  }
  const { verdict, checkId } = await checkAndRecord(ctx, request);
  return toCheckReply(verdict, checkId);
}

/** Checks an answer as of now, and records that as an outcome. */
export async function checkAndRecord(
  ctx: CorrectionsContext,
  request: z.output<typeof checkRequest>,
): Promise<{ verdict: CheckVerdict; mistakes: Correction[]; checkId: string }> {
  const { answer, query, domain, subject } = request;
  const verdict = await verdictOn(ctx, request);
  const mistakes = verdict.blocks.map((block) => block.claim);
  const kind = mistakes.length === 0 ? "pass" : "block";
  const checkedAt = recordOutcome(ctx, { kind, domain, subject, query, answer, corrections: mistakes });
  return { verdict, mistakes, checkId: checkIdOf({ checkedAt, requestId: ctx.requestId }) };
}

/** The verdict alone, with no outcome recorded. The chat model is asked only about what the words let through. */
async function verdictOn(
  ctx: CorrectionsContext,
  { answer, query, domain }: z.output<typeof checkRequest>,
  now = new Date().toISOString(),
): Promise<CheckVerdict> {
  const scope = servingScope(ctx.caller, domain, now);
  const index = await ctx.indexes.current(ctx);
  const { blocks, warnings } = index.check({ answer, query }, scope);
  const byWords = { blocks: blocks.slice(0, MAX_HITS), warnings: warnings.slice(0, MAX_HITS) };

  const asksModel = blocks.length === 0 && settingsOf(ctx.tenant).semanticCheck && chatModelOf(ctx, "llm");
  if (!asksModel || !index.hasClaims(scope.domains) || !answer.trim()) return byWords;
  return checkByMeaning(ctx, { answer, query }, scope, byWords);
}

function toCheckReply({ blocks, warnings, degraded }: CheckVerdict, checkId?: string): z.infer<typeof checkReply> {
  return {
    ok: blocks.length === 0,
    corrections: blocks.map(toHit),
    warnings: warnings.map((warning) => ({ ...toHit(warning), reason: warning.reason })),
    checkId,
    degraded,
  };
}

function toHit(found: { claim: Correction; span: z.infer<typeof span> }): z.infer<typeof hit> {
  const { claim, span } = found;
  return { id: claim.correctionId, correct: claim.correctAnswer, source: claim.sourceRef, span };
}
