import { z } from "zod";
import { domainName, domainsToRead } from "../../../core/domains.ts";
import { recordOutcome } from "../../../core/outcomes/record.ts";
import { examinedText, optional } from "../../../platform/text.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, hasExpired } from "../correction.ts";
import { MAX_QUERY, subject } from "../fields.ts";

/** Of each list in the reply. One block is enough to stop an answer; the rest only guide its rewrite. */
const MAX_HITS = 100;

export const checkRequest = z.object({
  answer: examinedText(1_000_000)
    .describe("The model's answer.")
    .meta({ example: "You get twelve days of annual leave." }),
  query: optional(examinedText(MAX_QUERY)).describe(
    "The question that was asked. It tells what a short answer is about.",
  ),
  domain: optional(domainName).describe("Default: every domain that the key may read."),
  subject: optional(subject),
});

const span = z.object({ start: z.int(), end: z.int() }).describe("Where in the answer, in UTF-16 code units.");

const hit = z.object({ id: z.string(), correct: z.string(), source: z.string(), span });

export const checkReply = z.object({
  ok: z.boolean().describe("False: do not send this answer."),
  corrections: z.array(hit).describe("The corrections that the answer goes against, best first."),
  warnings: z
    .array(hit.extend({ reason: z.enum(["other_value", "right_in_another_domain"]) }))
    .describe("Claims that are doubtful but not known to be wrong."),
});

/** Blocks an answer that asserts what a correction calls wrong. */
export async function checkAnswer(
  ctx: CorrectionsContext,
  { answer, query, domain, subject }: z.output<typeof checkRequest>,
): Promise<z.infer<typeof checkReply>> {
  const domains = domainsToRead(ctx.caller, domain);
  const index = await ctx.indexes.current(ctx);
  const now = new Date().toISOString();
  const verdict = index.check({ answer, query }, { domains, accepts: (correction) => !hasExpired(correction, now) });
  const blocks = verdict.blocks.slice(0, MAX_HITS);
  const ok = blocks.length === 0;

  recordOutcome(ctx, { kind: ok ? "pass" : "block", domain, subject, corrections: blocks.map((block) => block.claim) });

  return {
    ok,
    corrections: blocks.map(toHit),
    warnings: verdict.warnings.slice(0, MAX_HITS).map((warning) => ({ ...toHit(warning), reason: warning.reason })),
  };
}

function toHit(found: { claim: Correction; span: z.infer<typeof span> }): z.infer<typeof hit> {
  const { claim, span } = found;
  return { id: claim.correctionId, correct: claim.correctAnswer, source: claim.sourceRef, span };
}
