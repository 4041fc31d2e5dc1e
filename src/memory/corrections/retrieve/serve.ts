import { z } from "zod";
import { recordOutcome } from "../../../core/outcomes/record.ts";
import { appSettingsOf } from "../../../core/settings/apps.ts";
import { subject } from "../../../core/subjects.ts";
import { examinedText, MAX_QUERY, optional } from "../../../platform/text.ts";
import { TokenBudget } from "../../../platform/token-budget.ts";
import { loadTokenCounter } from "../../../platform/tokens.ts";
import { type Asked, history } from "../../../text/conversation.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { type ScopeRequest, scopeRequest, servingScope } from "../index/scope.ts";
import { domainNotice } from "../index/used-domains.ts";
import { correctionRecord, toRecordAt } from "../record.ts";
import { findCorrections } from "./find.ts";
import { renderPrompt, withinBudget } from "./prompt.ts";

export const DEFAULT_LIMIT = 5;

export const contextRequest = z.object({
  query: examinedText(MAX_QUERY).describe("The user's question.").meta({ example: "How much annual leave do I get?" }),
  history,
  ...scopeRequest.shape,
  limit: optional(z.int().min(1).max(50)).describe("Default: 5. Rules for every request come on top."),
  tokenBudget: optional(z.int().min(0)).describe("The most tokens that `context` may take."),
  subject: optional(subject),
});

type ContextRequest = z.output<typeof contextRequest>;

export const contextReply = z.object({
  corrections: z.array(correctionRecord).describe("Best first, and then the rules for every request."),
  context: z.string().describe("Text to add to the model's prompt. Empty when there are no corrections."),
  staleSkipped: z.int().describe("Corrections that would have been served had they not expired."),
  degraded: z.boolean().optional().describe("True: an embedding model was needed and gave no answer in time."),
  ...domainNotice.shape,
  observed: z
    .boolean()
    .optional()
    .describe("True: the key's app is in observe mode, so leave the prompt and the answer as they are."),
});

/** Finds the few corrections that bear on a query, and words them for a prompt. */
export async function serveContext(
  ctx: CorrectionsContext,
  request: ContextRequest,
): Promise<z.infer<typeof contextReply>> {
  const { reply, found, served } = await contextAt(ctx, request, new Date().toISOString());
  recordServing(ctx, request, found, served);
  return appSettingsOf(ctx).gatewayMode === "observe" ? { ...reply, observed: true } : reply;
}

/** The same, with dates judged at a given moment, and no outcome recorded. */
export async function contextAt(ctx: CorrectionsContext, request: ContextRequest, now: string) {
  const { limit = DEFAULT_LIMIT, tokenBudget } = request;
  const scope = servingScope(ctx.caller, request, now);
  const { corrections: found, always, staleSkipped, degraded } = await findCorrections(ctx, request, scope, limit);
  const all = [...found, ...always];
  const served =
    tokenBudget === undefined ? all : withinBudget(all, new TokenBudget(tokenBudget, await loadTokenCounter()));
  const corrections = served.map((correction) => toRecordAt(correction, now));
  const notice = await ctx.indexes.noticeOf(ctx, request.domain);
  return {
    found,
    served,
    reply: { corrections, context: renderPrompt(served, all), staleSkipped, ...(degraded && { degraded }), ...notice },
  };
}

/** Records a query's outcome. It is a miss if something was asked and nothing that bears on it was found. */
export function recordServing(
  ctx: CorrectionsContext,
  { query, history, domain, attributes, subject }: Asked & ScopeRequest & Pick<ContextRequest, "query" | "subject">,
  found: readonly Correction[],
  served: readonly Correction[],
): void {
  const isMiss = found.length === 0 && query.trim() !== "";
  const corrections = served.filter((each) => !each.always || found.includes(each));
  const kind = corrections.length > 0 ? "serve" : isMiss ? "miss" : "empty";
  recordOutcome(ctx, { kind, domain, attributes, subject, query, history, corrections });
}
