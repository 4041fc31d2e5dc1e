import { feedback } from "../../../../../drizzle/schema/corrections.ts";
import type { Caller } from "../../../../core/context.ts";
import { domainToWrite } from "../../../../core/domains.ts";
import { anyOf, batches, insertMany } from "../../../../platform/database/bulk.ts";
import type { Sql } from "../../../../platform/database/database.ts";
import { parsed } from "../../../../platform/files/findings.ts";
import { optional, requiredText } from "../../../../platform/text.ts";
import { type Feedback, feedbackRecord, feedbackStatus, newFeedback, topicKeyOf } from "../../feedback.ts";
import { correctionId, personName } from "../../fields.ts";
import { pastMoment } from "./moment.ts";

const feedbackItem = newFeedback.omit({ by: true }).extend({
  feedbackId: requiredText(200).regex(/^fb_[a-z0-9][a-z0-9_-]*$/, "must be fb_ and then a-z, 0-9, _ or -"),
  submittedBy: optional(personName),
  submittedAt: pastMoment,
  status: optional(feedbackStatus),
  convertedCorrectionId: optional(correctionId),
});

export function readFeedback(caller: Caller, value: unknown, defaultDomain: string | undefined): Feedback {
  const item = parsed(feedbackItem, value);
  return {
    ...item,
    domain: domainToWrite(caller, item.domain ?? defaultDomain),
    topicKey: topicKeyOf(item.topic),
    role: item.role ?? "customer",
    subject: item.subject ?? null,
    submittedBy: item.submittedBy ?? "anonymous",
    status: item.status ?? "pending",
    convertedCorrectionId: item.convertedCorrectionId ?? null,
  };
}

/** Stores the feedback whose ids are new, and returns how much that was. */
export async function importFeedback(tx: Sql, items: readonly Feedback[]): Promise<number> {
  let stored = 0;
  for (const batch of batches(items)) {
    const fresh = new Map(batch.map((item) => [item.feedbackId, item]));
    const { feedbackId } = feedback;
    const known = await tx
      .select({ feedbackId })
      .from(feedback)
      .where(anyOf(feedbackId, [...fresh.keys()]));
    for (const item of known) fresh.delete(item.feedbackId);
    await insertMany(tx, feedback, [...fresh.values()]);
    stored += fresh.size;
  }
  return stored;
}

export function writeFeedback(item: Feedback): string {
  return `${JSON.stringify({ ...feedbackRecord.parse(item), subject: item.subject ?? undefined }, null, 2)}\n`;
}
