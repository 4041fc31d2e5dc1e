import { z } from "zod";
import { subject } from "../core/subjects.ts";
import { findSession, readerOf, sessionId } from "../memory/conversations/sessions.ts";
import { tokenBudget } from "../memory/conversations/settings.ts";
import { rankTopics } from "../memory/conversations/topics/rank.ts";
import { topicText } from "../memory/conversations/topics/text.ts";
import { MAX_TOPICS, type Topic, toNode, topicId, topicNode } from "../memory/conversations/topics/topic.ts";
import { scopeRequest } from "../memory/corrections/index/scope.ts";
import { domainNotice } from "../memory/corrections/index/used-domains.ts";
import { examinedText, MAX_QUERY, optional } from "../platform/text.ts";
import { loadTokenCounter } from "../platform/tokens.ts";
import { overruled, overrulerFor, withCorrectedBy } from "./overrule.ts";
import { leftOutPart } from "./prompt/pack.ts";
import { packJudged } from "./prompt/pack-judged.ts";
import type { FullContext } from "./runtime.ts";
import { TimeBudget } from "./time-budget.ts";

export const shownTopic = topicNode.extend(overruled.shape);

export const graftRequest = z.object({
  sessionId,
  topicIds: optional(z.array(topicId).max(MAX_TOPICS)).describe("Only these. Without a query, the first matters most."),
  query: optional(examinedText(MAX_QUERY)).describe("Only the topics that bear on this, and their neighbours."),
  tokenBudget: optional(tokenBudget).describe("Default: the session's."),
  subject: optional(subject).describe("Whose copies may go in, if the session has no subject."),
  ...scopeRequest.shape,
});

export const graftReply = z.object({
  systemPrompt: z.string(),
  tokenCount: z.int(),
  nodes: z.array(shownTopic).describe("Those that went in."),
  leftOut: z.array(leftOutPart).describe("Those that did not."),
  degraded: z
    .boolean()
    .optional()
    .describe("True: a model gave no answer in time, so words alone matched the query or judged a topic."),
  ...domainNotice.shape,
});

/** The prompt that a session's topics make, with the corrections that overrule them. It changes nothing. */
export async function graft(
  ctx: FullContext,
  request: z.output<typeof graftRequest>,
): Promise<z.infer<typeof graftReply>> {
  const { query, topicIds, domain } = request;
  const session = await findSession(ctx, request.sessionId);
  const time = new TimeBudget(ctx);
  const overruler = await overrulerFor(ctx, time, request);
  const reader = readerOf(session, request.subject);
  const { pieces, degraded } = await rankTopics(ctx, session, { reader, query, topicIds });
  const packed = await packJudged(
    {
      corrections: [],
      pieces,
      tokenBudget: request.tokenBudget ?? session.inject.tokenBudget,
      countTokens: await loadTokenCounter(),
      order: (a, b) => (query ? 0 : a.order - b.order),
    },
    overruler,
  );
  return {
    systemPrompt: packed.prompt,
    tokenCount: packed.tokenCount,
    nodes: packed.pieces.map(({ topic, correctedBy }) => ({ ...toNode(topic), correctedBy })),
    leftOut: packed.leftOut,
    degraded: degraded || time.degraded || undefined,
    ...(await ctx.indexes.noticeOf(ctx, domain)),
  };
}

/** Topics as the API shows them, each judged on the text that a prompt would hold. */
export function showTopics(ctx: FullContext, topics: readonly Topic[]): Promise<z.infer<typeof shownTopic>[]> {
  return withCorrectedBy(ctx, topics.map(toNode), topicText);
}
