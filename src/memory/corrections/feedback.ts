import { and, count, desc, eq, max, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { FEEDBACK_STATUSES, feedback } from "../../../drizzle/schema/corrections.ts";
import type { Context } from "../../core/context.ts";
import { domainName, domainToWrite, inDomains } from "../../core/domains.ts";
import { actingRole, role, statedRole } from "../../core/keys/roles.ts";
import { type Page, type PageRequest, readPage } from "../../core/paging.ts";
import { subject } from "../../core/subjects.ts";
import { randomId } from "../../platform/digest.ts";
import { Refusal } from "../../platform/errors.ts";
import { MAX_QUERY, optional, requiredText } from "../../platform/text.ts";
import { personName } from "./fields.ts";

export type Feedback = Omit<typeof feedback.$inferSelect, "tenantId">;

const MAX_TOPICS = 1000;

export const feedbackStatus = z.enum(FEEDBACK_STATUSES);

export const newFeedback = z.object({
  topic: requiredText(500),
  message: requiredText(MAX_QUERY),
  domain: optional(domainName).describe("Default: the key's only domain, or general."),
  by: optional(personName).describe("Default: anonymous."),
  role: optional(statedRole).describe("Whose words these are, at most the key's role. Default: customer."),
  subject: optional(subject),
});

export const feedbackRecord = z
  .object({
    feedbackId: z.string(),
    topic: z.string(),
    message: z.string(),
    role,
    submittedBy: z.string(),
    submittedAt: z.iso.datetime(),
    domain: z.string(),
    status: feedbackStatus,
    convertedCorrectionId: z.string().nullable(),
  })
  .meta({ id: "Feedback" });

export type FeedbackRecord = z.infer<typeof feedbackRecord>;

export const feedbackTopic = z.object({
  topic: z.string(),
  count: z.int(),
  latestMessage: z.string(),
  latestAt: z.iso.datetime(),
  status: feedbackStatus,
});

export function topicKeyOf(topic: string): string {
  return topic.normalize().toLowerCase();
}

/** Keeps a complaint that gives no right answer. It changes nothing that is served. */
export async function saveFeedback(ctx: Context, given: z.output<typeof newFeedback>): Promise<FeedbackRecord> {
  const saved: Feedback = {
    feedbackId: randomId("fb"),
    domain: domainToWrite(ctx.caller, given.domain),
    topic: given.topic,
    topicKey: topicKeyOf(given.topic),
    message: given.message,
    role: actingRole(ctx.caller.role, given.role ?? "customer"),
    subject: given.subject ?? null,
    submittedBy: given.by ?? "anonymous",
    submittedAt: new Date().toISOString(),
    status: "pending",
    convertedCorrectionId: null,
  };
  await ctx.db.insert(feedback).values(saved);
  return feedbackRecord.parse(saved);
}

/** Takes feedback off the pending list. What has become a correction stays so. */
export async function closeFeedback(
  ctx: Context,
  id: string,
  status: "acknowledged" | "dismissed",
): Promise<FeedbackRecord> {
  const itself = and(eq(feedback.feedbackId, id), inDomains(feedback.domain, ctx.caller));
  const [closed] = await ctx.db
    .update(feedback)
    .set({ status })
    .where(and(itself, ne(feedback.status, "converted")))
    .returning();
  if (closed) return feedbackRecord.parse(closed);
  if ((await ctx.db.$count(feedback, itself)) === 0) throw new Refusal("not_found", `There is no feedback ${id}.`);
  throw new Refusal("conflict", `${id} has become a correction, so it cannot be ${status}.`);
}

/** Newest first. */
export function listFeedback(
  ctx: Context,
  filter: { domain?: string; status?: Feedback["status"] },
  page: PageRequest,
): Promise<Page<Feedback>> {
  const wanted = and(
    inDomains(feedback.domain, ctx.caller, filter.domain),
    filter.status && eq(feedback.status, filter.status),
  );
  const { submittedAt: time, feedbackId: id } = feedback;
  return readPage<Feedback>(
    page,
    { time, id, positionOf: (item) => [item.submittedAt, item.feedbackId], newestFirst: true },
    ({ after, orderBy, limit }) =>
      ctx.db.select().from(feedback).where(and(wanted, after)).orderBy(orderBy).limit(limit),
  );
}

/** Pending feedback by topic, largest first. A topic is spelt as it first was. */
export function summariseFeedback(ctx: Context, domain?: string): Promise<z.infer<typeof feedbackTopic>[]> {
  return ctx.db
    .select({
      topic: sql<string>`(array_agg(${feedback.topic} order by ${feedback.submittedAt}))[1]`,
      count: count(),
      latestMessage: sql<string>`(array_agg(${feedback.message} order by ${feedback.submittedAt} desc))[1]`,
      latestAt: sql`max(${feedback.submittedAt})`.mapWith(feedback.submittedAt),
      status: feedback.status,
    })
    .from(feedback)
    .where(and(eq(feedback.status, "pending"), inDomains(feedback.domain, ctx.caller, domain)))
    .groupBy(feedback.topicKey, feedback.status)
    .orderBy(desc(count()), desc(max(feedback.submittedAt)))
    .limit(MAX_TOPICS);
}
