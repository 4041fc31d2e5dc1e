import { and, gt, gte, type SQL, sql } from "drizzle-orm";
import { dailyOutcomes } from "../../../drizzle/schema/outcomes.ts";
import { tenants } from "../../../drizzle/schema/tenancy.ts";
import { trafficTexts } from "../../../drizzle/schema/traffic.ts";
import { insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { storable } from "../../platform/text.ts";
import { daysAgo } from "../../platform/time.ts";
import { type Asked, readConversation } from "../../text/conversation.ts";
import type { Context } from "../context.ts";
import { inDomains } from "../domains.ts";
import { settingsOf } from "../settings/settings.ts";

export type StoredText = typeof trafficTexts.$inferSelect;
export type NewText = Omit<StoredText, "tenantId" | "textId" | "storedAt" | "resolved" | "convertedCorrectionId">;

/** Enough to recognise a question by. */
export const MAX_STORED_QUERY = 2000;
/** Several times the longest answer that a chat shows. */
export const MAX_STORED_ANSWER = 20_000;

/** The start of a text, fit to store. It is a copy, since a slice would keep the whole text in memory. */
export function clipped(text: string | undefined, length: number): string | null {
  if (!text) return null;
  return storable(text.length <= length ? text : Buffer.from(text.slice(0, length)).toString());
}

export function lengthOf({ query, answer, attributes }: NewText): number {
  return (query?.length ?? 0) + (answer?.length ?? 0) + (attributes ? JSON.stringify(attributes).length : 0);
}

/** Stores texts, unless the tenant keeps none. It may have said so since they were gathered. */
export async function storeTexts(tx: Sql, texts: readonly NewText[]): Promise<void> {
  if (texts.length === 0) return;
  const [tenant] = await tx.select().from(tenants);
  if (tenant && settingsOf(tenant).textRetentionDays > 0) await insertMany(tx, trafficTexts, texts);
}

/** Retention holds from the moment that it is lowered, before any texts are deleted. */
export function keptTexts({ tenant }: Context): SQL {
  const days = settingsOf(tenant).textRetentionDays;
  return days === 0 ? sql`false` : gt(trafficTexts.storedAt, daysAgo(days));
}

/** The texts that the caller may read. */
export function readableTexts(ctx: Context, domain?: string): SQL | undefined {
  return and(keptTexts(ctx), inDomains(trafficTexts.domain, ctx.caller, domain));
}

/** Whether a request was judged by more than is stored of it. */
export function isPartial({ query = "", history, answer = "" }: Asked & { answer?: string }): boolean {
  if (query.length > MAX_STORED_QUERY || answer.length > MAX_STORED_ANSWER) return true;
  return Boolean(history?.length) && readConversation({ query, history }).isFollowUp;
}

/** Whether heavy load has left out any texts that would still be kept. */
export async function wasSampled(ctx: Context, which?: SQL): Promise<boolean> {
  const since = daysAgo(settingsOf(ctx.tenant).textRetentionDays).slice(0, 10);
  const { day, textsLeftOut } = dailyOutcomes;
  return (await ctx.db.$count(dailyOutcomes, and(gte(day, since), gt(textsLeftOut, 0), which))) > 0;
}

/** Written out, so that the planner sees that the partial index fits. */
export const isMiss = sql`${trafficTexts.kind} = 'miss'`;
