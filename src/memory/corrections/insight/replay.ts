import { and, isNull, or, sql } from "drizzle-orm";
import { trafficTexts } from "../../../../drizzle/schema/traffic.ts";
import type { Context } from "../../../core/context.ts";
import { readableTexts, type StoredText } from "../../../core/traffic/texts.ts";

/** At most 4 MB of text. */
const PAGE_SIZE = 200;
const NEWEST_FIRST = sql`occurred_at desc, text_id desc`;

/** Pages of the stored traffic that a correction of this domain would have met, newest first. */
export async function* trafficReaching(ctx: Context, domain: string): AsyncGenerator<StoredText[]> {
  const { occurredAt, textId, keyDomains } = trafficTexts;
  const couldRead = or(isNull(keyDomains), sql`${domain} = any(${keyDomains})`);
  let last: StoredText | undefined;
  for (;;) {
    const older = last && sql`(${occurredAt}, ${textId}) < (${last.occurredAt}::timestamptz, ${last.textId})`;
    const newest = (named: string) =>
      ctx.db
        .select()
        .from(trafficTexts)
        .where(and(sql`${trafficTexts.domain} = ${named}`, couldRead, readableTexts(ctx), older))
        .orderBy(NEWEST_FIRST)
        .limit(PAGE_SIZE);
    // Each side comes in order from the index, which one condition on both domains would not.
    const page = await newest(domain).unionAll(newest("")).orderBy(NEWEST_FIRST).limit(PAGE_SIZE);
    last = page[PAGE_SIZE - 1];
    yield page;
    if (!last) return;
  }
}

/** The domains that a stored request covered. Undefined: every domain. */
export function domainsOf({ domain, keyDomains }: StoredText): readonly string[] | undefined {
  return domain ? [domain] : (keyDomains ?? undefined);
}
