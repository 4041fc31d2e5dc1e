import { z } from "zod";
import { domainName } from "../../core/domains.ts";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import * as feedback from "../../memory/corrections/feedback.ts";
import { givenId, optional } from "../../platform/text.ts";
import { operation } from "../operation.ts";

export const sendFeedback = operation({
  summary: "Say that something is wrong, without knowing what is right",
  method: "post",
  path: "/feedback",
  unprefixed: true,
  role: "customer",
  input: feedback.newFeedback,
  output: feedback.feedbackRecord,
  status: 201,
  creates: true,
  handle: feedback.saveFeedback,
});

export const listFeedback = operation({
  summary: "List feedback, newest first",
  method: "get",
  path: "/feedback",
  role: "agent",
  input: z.object({ domain: optional(domainName), status: optional(feedback.feedbackStatus), ...pageRequest.shape }),
  output: z.object({ feedback: z.array(feedback.feedbackRecord), nextCursor }),
  async handle(ctx, { domain, status, ...page }) {
    const { items, nextCursor } = await feedback.listFeedback(ctx, { domain, status }, page);
    return { feedback: items.map((item) => feedback.feedbackRecord.parse(item)), nextCursor };
  },
});

export const getFeedbackSummary = operation({
  summary: "Get pending feedback by topic, largest first",
  method: "get",
  path: "/feedback/summary",
  unprefixed: true,
  role: "agent",
  input: z.object({ domain: optional(domainName) }),
  output: z.object({ summary: z.array(feedback.feedbackTopic) }),
  handle: async (ctx, { domain }) => ({ summary: await feedback.summariseFeedback(ctx, domain) }),
});

const byId = z.object({ feedbackId: givenId });

export const acknowledgeFeedback = operation({
  summary: "Mark feedback as seen and valid",
  method: "post",
  path: "/feedback/:feedbackId/acknowledge",
  role: "admin",
  input: byId,
  output: feedback.feedbackRecord,
  handle: (ctx, { feedbackId }) => feedback.closeFeedback(ctx, feedbackId, "acknowledged"),
});

export const dismissFeedback = operation({
  summary: "Mark feedback as needing nothing",
  method: "post",
  path: "/feedback/:feedbackId/dismiss",
  role: "admin",
  input: byId,
  output: feedback.feedbackRecord,
  handle: (ctx, { feedbackId }) => feedback.closeFeedback(ctx, feedbackId, "dismissed"),
});
