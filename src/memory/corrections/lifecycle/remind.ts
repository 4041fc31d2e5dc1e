import { and, eq, lte } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { webhooks } from "../../../../drizzle/schema/webhooks.ts";
import type { Context } from "../../../core/context.ts";
import { scheduleOnce } from "../../../core/jobs/outbox.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import type { Tenant } from "../../../core/tenants/tenant.ts";
import { emit, subscribersOf } from "../../../core/webhooks/emit.ts";
import type { Webhook } from "../../../core/webhooks/webhook.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { HOUR_MS } from "../../../platform/time.ts";
import { awaitingApproval } from "../review.ts";

/** A webhook is reminded no more often than this, however many suggestions fall overdue. */
const QUIET_MS = 24 * HOUR_MS;
const IDS_NAMED = 10;

const patienceMs = (tenant: Tenant) => settingsOf(tenant).reviewOverdueHours * HOUR_MS;

/** Has the queue looked at when a suggestion that was made at this time falls overdue. */
export function scheduleReminder(tx: Sql, tenant: Tenant, submittedAt: string): Promise<void> {
  const dueAt = Math.min(Date.parse(submittedAt), Date.now()) + patienceMs(tenant);
  return scheduleOnce(tx, "remind-reviewers", new Date(dueAt).toISOString());
}

/** Tells each webhook of the overdue suggestions in its domains, and schedules the next look. */
export function remindReviewers(ctx: Context): Promise<void> {
  return ctx.transaction(async (tx) => {
    let next = Number.POSITIVE_INFINITY;
    for (const webhook of await subscribersOf(tx, "review.overdue")) {
      next = Math.min(next, await remindIfDue(tx, ctx.tenant, webhook));
    }
    if (Number.isFinite(next)) await scheduleOnce(tx, "remind-reviewers", new Date(next).toISOString());
  });
}

/** Returns when this webhook may next be due. */
async function remindIfDue(tx: Sql, tenant: Tenant, { webhookId, domains, remindedAt }: Webhook): Promise<number> {
  const now = Date.now();
  const waiting = and(awaitingApproval, domains ? anyOf(corrections.domain, domains) : undefined);
  const oldest = await tx
    .select({ correctionId: corrections.correctionId, submittedAt: corrections.submittedAt })
    .from(corrections)
    .where(waiting)
    .orderBy(corrections.submittedAt)
    .limit(IDS_NAMED);
  const oldestSubmittedAt = oldest[0]?.submittedAt;
  if (!oldestSubmittedAt) return Number.POSITIVE_INFINITY;
  const quietUntil = remindedAt ? Date.parse(remindedAt) + QUIET_MS : 0;
  const dueAt = Math.max(Math.min(Date.parse(oldestSubmittedAt), now + QUIET_MS) + patienceMs(tenant), quietUntil);
  if (dueAt > now) return dueAt;

  const cutoff = new Date(now - patienceMs(tenant)).toISOString();
  const data = {
    count: await tx.$count(corrections, and(waiting, lte(corrections.submittedAt, cutoff))),
    correctionIds: oldest.filter((each) => each.submittedAt <= cutoff).map((each) => each.correctionId),
    oldestSubmittedAt,
  };
  await emit(tx, [{ webhookId, type: "review.overdue", data }]);
  await tx
    .update(webhooks)
    .set({ remindedAt: new Date(now).toISOString() })
    .where(eq(webhooks.webhookId, webhookId));
  return now + QUIET_MS;
}
