import { setImmediate as yieldToRequests } from "node:timers/promises";
import { eq, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { batches } from "../../../platform/database/bulk.ts";
import { Refusal } from "../../../platform/errors.ts";
import { instant, optional } from "../../../platform/text.ts";
import { Turns } from "../../../platform/turns.ts";
import { type CorrectionsContext, supposing } from "../context.ts";
import type { Correction } from "../correction.ts";
import { correctionColumns } from "../index/tenant-index.ts";
import { claimText } from "../retrieve/collection.ts";
import { meaningOf } from "../retrieve/embeddable.ts";
import { Overlay } from "./overlay.ts";
import { correctionsAsOf, firstRevisionAfter } from "./past.ts";

/** Up to this many corrections, the past is indexed whole, so that even how rare each word was is as it was. */
const SMALL_TENANT = 500;
/** Read in one query, and indexed between two pauses. */
const PAGE_SIZE = 250;

export const asOf = optional(
  z.preprocess((given: string) => (given === "now" ? new Date().toISOString() : given), instant),
).describe("Answer as of this moment, or `now`, and record no outcome. A later one looks ahead to what is scheduled.");

/** The corrections that a read takes to be in service, and when their dates are judged. */
export interface Standpoint {
  ctx: CorrectionsContext;
  at: string;
}

interface Past {
  index: Overlay;
  unstored: Correction[];
}

/** Someone who looks into a moment asks several questions of it. */
const visited = new LRUCache<string, Past>({
  maxSize: 100_000,
  sizeCalculation: ({ index }) => Math.min(100_000, index.size + SMALL_TENANT),
  ttl: 60_000,
  ttlAutopurge: true,
});
const visits = new Turns();

/** Undefined for a moment that has not passed, for which the rows are as they stand. */
export function pastMoment(moment: string | undefined): string | undefined {
  return moment !== undefined && moment < new Date().toISOString() ? moment : undefined;
}

/** What was in service at a moment. The cost follows the changes since. */
export async function standpointAt(ctx: CorrectionsContext, moment: string): Promise<Standpoint> {
  const isCustomer = ctx.caller.role === "customer";
  // Next month's price is not for an end user's eyes, and a clock that runs ahead is no reason to refuse them.
  if (!pastMoment(moment)) return { ctx, at: isCustomer ? new Date().toISOString() : moment };
  if (isCustomer) {
    throw new Refusal("forbidden", "asOf: a customer key may not read what has left service.");
  }
  const firstChange = await firstRevisionAfter(ctx.db, moment);
  if (firstChange === undefined) return { ctx, at: moment };

  const { tenantId, revision } = ctx.tenant;
  const key = `${tenantId} ${revision} ${moment}`;
  const { index, unstored } = await visits.take(tenantId, async () => {
    const past = visited.get(key) ?? (await rebuild(ctx, moment, firstChange));
    visited.set(key, past);
    return past;
  });
  return { ctx: supposing(ctx, index, { corrections: unstored }), at: moment };
}

async function rebuild(ctx: CorrectionsContext, moment: string, firstChange: number): Promise<Past> {
  const live = await ctx.indexes.current(ctx);
  const from = live.size <= SMALL_TENANT ? 0 : firstChange;
  const index = new Overlay(live, ({ revision }) => revision < from);
  const unstored: Correction[] = [];

  const { correctionId, revision, status } = corrections;
  const changed = await ctx.db
    .select({ correctionId })
    .from(corrections)
    .where(sql`${revision} >= ${firstChange} ${from === 0 ? sql`or ${status} = 'active'` : sql``}`)
    .orderBy(revision, correctionId);
  for (const page of batches(changed, PAGE_SIZE)) {
    const ids = page.map((row) => row.correctionId);
    const past = correctionsAsOf(ctx.db, moment, sql`today.correction_id = any(${sql.param(ids)}::text[])`);
    const active = await ctx.db.with(past).select(correctionColumns).from(corrections).where(eq(status, "active"));
    for (const correction of active) {
      index.add(correction);
      const today = live.get(correction.correctionId);
      if (!today || [meaningOf, claimText].some((textOf) => textOf(today) !== textOf(correction)))
        unstored.push(correction);
    }
    await yieldToRequests();
  }
  return { index, unstored };
}
