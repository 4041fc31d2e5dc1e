import { and, eq, gt, lte, min } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { inDomains } from "../../../core/domains.ts";
import { scheduleOnce } from "../../../core/jobs/outbox.ts";
import type { CorrectionsContext } from "../context.ts";
import { changeCorrections } from "./change-set.ts";

/** Records the expiries that have already taken effect, and schedules itself for the next. */
export async function sweepExpired(ctx: CorrectionsContext): Promise<{ checked: number; stale: number }> {
  const active = and(eq(corrections.status, "active"), inDomains(corrections.domain, ctx.caller));
  return changeCorrections(ctx, async (changes) => {
    const checked = await changes.tx.$count(corrections, active);
    const expired = await changes.load(and(active, lte(corrections.expiresAt, changes.now)));
    for (const correction of expired) {
      changes.apply(
        correction,
        "quarantine",
        { staleness: "expired" },
        { reason: `Expired at ${correction.expiresAt}.` },
      );
    }
    const [next] = await changes.tx
      .select({ expiresAt: min(corrections.expiresAt) })
      .from(corrections)
      .where(and(active, gt(corrections.expiresAt, changes.now)));
    if (next?.expiresAt) await scheduleOnce(changes.tx, "sweep-expired", next.expiresAt);
    return { checked, stale: expired.length };
  });
}
