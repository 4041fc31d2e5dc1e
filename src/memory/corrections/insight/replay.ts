import { and, eq, isNull, or, sql } from "drizzle-orm";
import { trafficTexts } from "../../../../drizzle/schema/traffic.ts";
import type { Context } from "../../../core/context.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { keptTexts, readableTexts, type StoredText, wasSampled } from "../../../core/traffic/texts.ts";
import { inServiceAt, type ServingScope } from "../index/scope.ts";

/** At most 4 MB of text. */
const PAGE_SIZE = 200;
const NEWEST_FIRST = sql`occurred_at desc, text_id desc`;

const couldRead = (domain: string) =>
  or(isNull(trafficTexts.keyDomains), sql`${domain} = any(${trafficTexts.keyDomains})`);

/** Pages of the stored traffic that a correction of this domain would have met, newest first. */
export async function* trafficReaching(ctx: Context, domain: string): AsyncGenerator<StoredText[]> {
  const { occurredAt, textId } = trafficTexts;
  let last: StoredText | undefined;
  for (;;) {
    const older = last && sql`(${occurredAt}, ${textId}) < (${last.occurredAt}::timestamptz, ${last.textId})`;
    const newest = (named: string) =>
      ctx.db
        .select()
        .from(trafficTexts)
        .where(and(sql`${trafficTexts.domain} = ${named}`, couldRead(domain), readableTexts(ctx), older))
        .orderBy(NEWEST_FIRST)
        .limit(PAGE_SIZE);
    // Each side comes in order from the index, which one condition on both domains would not.
    const page = await newest(domain).unionAll(newest("")).orderBy(NEWEST_FIRST).limit(PAGE_SIZE);
    last = page[PAGE_SIZE - 1];
    yield page;
    if (!last) return;
  }
}

/** Whether a replay lacks some of the domain's traffic, as it was not stored or is not this key's to read. */
export async function hasUnseenTraffic(ctx: Context, domain: string): Promise<boolean> {
  if (settingsOf(ctx.tenant).textRetentionDays === 0 || (await wasSampled(ctx))) return true;
  if (!ctx.caller.domains) return false;
  const hidden = await ctx.db
    .select({ textId: trafficTexts.textId })
    .from(trafficTexts)
    .where(and(eq(trafficTexts.domain, ""), couldRead(domain), keptTexts(ctx)))
    .limit(1);
  return hidden.length > 0;
}

/** The corrections that would bind a stored request now. */
export function scopeOf({ domain, keyDomains, attributes }: StoredText): ServingScope {
  return inServiceAt(domain ? [domain] : (keyDomains ?? undefined), attributes ?? undefined);
}
