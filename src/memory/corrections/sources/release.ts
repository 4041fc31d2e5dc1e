import { and, asc, eq, gt, max, ne, sql } from "drizzle-orm";
import { auditEvents } from "../../../../drizzle/schema/audit.ts";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { paced } from "../../../platform/pace.ts";
import { sameAudience } from "../audience.ts";
import { type Correction, hasExpired } from "../correction.ts";
import { CorrectionIndex } from "../index/correction-index.ts";
import type { ChangeSet } from "../lifecycle/change-set.ts";
import { meetingsIn, takePlace } from "../lifecycle/supersede.ts";
import { TRANSITIONS } from "../lifecycle/transitions.ts";

/** The event that held a correction. */
interface Hold {
  eventId: number;
  /** Why it was up for review while it was in service. */
  reviewReason: Correction["reviewReason"];
}

/** After one of these, the correction is no longer the one that was in service. */
const HANDLED: readonly string[] = [TRANSITIONS.edit.action, TRANSITIONS.erase.action];

/**
 * Of corrections whose source says again what they are pinned to, puts those that were held for it back in service,
 * unless a person or a successor has dealt with them meanwhile. Returns those.
 */
export async function release(changes: ChangeSet, standing: readonly Correction[]): Promise<Set<Correction>> {
  const candidates = standing.filter((each) => each.staleness === "source_changed" && !hasExpired(each, changes.now));
  const holds = await holdsOf(changes.tx, candidates);
  const released = new Set<Correction>();
  if (holds.size === 0) return released;

  const arrivals = await arrivalsSince(
    changes,
    [...holds.values()].reduce((first, hold) => Math.min(first, hold.eventId), Infinity),
  );
  for await (const correction of paced(candidates)) {
    const hold = holds.get(correction.correctionId);
    if (!hold || arrivals.rivalsOf(correction, hold.eventId).length > 0) continue;
    const meetings = meetingsIn(changes, correction);
    if (meetings.some(({ precedence, isOldNews }) => precedence === "replaces" || isOldNews)) continue;
    const restored = {
      ...changes.pins.renewed(correction),
      staleness: "fresh",
      reviewReason: hold.reviewReason,
    } as const;
    const cause = { reason: "Its source says again what it said before." };
    takePlace(changes, correction, meetings, cause, (placed) =>
      changes.apply(correction, "release", { ...restored, ...placed }, cause),
    );
    released.add(correction);
  }
  return released;
}

/** By correction, for those that nobody has handled since. */
async function holdsOf(tx: Sql, held: readonly Correction[]): Promise<Map<string, Hold>> {
  const holds = new Map<string, Hold>();
  if (held.length === 0) return holds;
  const { targetId, eventId, action, before } = auditEvents;
  const isHold = sql<boolean>`${auditEvents.after}->>'staleness' = 'source_changed'`;
  const ids = held.map(({ correctionId }) => correctionId);
  const events = await tx
    .select({ targetId, eventId, action, reviewReason: sql<Hold["reviewReason"]>`${before}->>'reviewReason'` })
    .from(auditEvents)
    .where(and(anyOf(targetId, ids), sql`(${isHold} or ${anyOf(action, HANDLED)})`))
    .orderBy(asc(eventId));
  for (const event of events) {
    if (HANDLED.includes(event.action)) holds.delete(event.targetId);
    else holds.set(event.targetId, event);
  }
  return holds;
}

/** The corrections that went into service after an event, whatever has become of them since. */
async function arrivalsSince(changes: ChangeSet, firstEventId: number) {
  const { targetId, targetType, eventId, action, after } = auditEvents;
  const isArrival = and(
    eq(targetType, "correction"),
    sql`${after}->>'status' = 'active'`,
    ne(action, TRANSITIONS.release.action),
  );
  const rows = await changes.tx
    .select({ targetId, eventId: max(eventId) })
    .from(auditEvents)
    .where(and(gt(eventId, firstEventId), isArrival))
    .groupBy(targetId);
  const arrivedAt = new Map(rows.map((row) => [row.targetId, row.eventId ?? 0]));
  const index = new CorrectionIndex<Correction>();
  for await (const each of paced(await changes.load(anyOf(corrections.correctionId, [...arrivedAt.keys()]))))
    index.add(each);
  return {
    rivalsOf: (correction: Correction, since: number): Correction[] =>
      index
        .rivalsOf(correction)
        .filter(
          ({ correctionId, audience }) =>
            sameAudience(audience, correction.audience) && (arrivedAt.get(correctionId) ?? 0) > since,
        ),
  };
}
