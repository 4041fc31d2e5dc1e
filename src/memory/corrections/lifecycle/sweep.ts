import { and, eq, gt, lte, min, or } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { inDomains } from "../../../core/domains.ts";
import { scheduleOnce } from "../../../core/jobs/outbox.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, hasExpired } from "../correction.ts";
import { awaitsStart, hasBegun, isInForce } from "../standing.ts";
import { type ChangeSet, changeCorrections } from "./change-set.ts";
import { replaceIfDue } from "./overrides.ts";

/** Records the starts and ends that have already taken effect, and schedules itself for the next. */
export async function sweepDates(ctx: CorrectionsContext): Promise<{ checked: number; stale: number }> {
  const { status, domain, expiresAt, changesAt } = corrections;
  const active = and(eq(status, "active"), inDomains(domain, ctx.caller));
  return changeCorrections(ctx, async (changes) => {
    const { tx, now } = changes;
    const checked = await tx.$count(corrections, active);
    const due = await changes.load(and(active, or(lte(expiresAt, now), lte(changesAt, now))));
    const stale = due.map((correction) => record(changes, correction)).filter((each) => each.status !== "active");
    for (const column of [expiresAt, changesAt]) {
      const [next] = await tx
        .select({ at: min(column) })
        .from(corrections)
        .where(and(active, gt(column, now)));
      if (next?.at) await scheduleOnce(tx, "sweep-expired", next.at);
    }
    return { checked, stale: stale.length };
  });
}

function record(changes: ChangeSet, due: Correction): Correction {
  const { now } = changes;
  const correction = replaceIfDue(changes, due);
  if (correction.status !== "active") return correction;
  if (hasExpired(correction, now)) {
    const reason = `Expired at ${correction.expiresAt}.`;
    return changes.apply(correction, "quarantine", { staleness: "expired" }, { reason });
  }

  const overriddenBy = correction.overriddenBy.filter((rival) => !hasExpired(rival, now));
  const recorded = { overriddenBy, changesAt: null };
  if (awaitsStart(correction) && hasBegun(correction, now)) {
    return changes.apply(correction, "start", recorded, { reason: `In force from ${correction.effectiveAt}.` });
  }
  const ended = correction.overriddenBy.find((rival) => hasExpired(rival, now));
  if (ended) return changes.apply(correction, "restore", recorded, { reason: `${ended.correctionId} has ended.` });
  const begun = overriddenBy.findLast((rival) => isInForce(rival, now));
  return changes.apply(correction, "override", recorded, { reason: begun && `${begun.correctionId} is in force.` });
}
