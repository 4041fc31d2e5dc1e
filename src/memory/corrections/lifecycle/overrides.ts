import { isDeepStrictEqual } from "node:util";
import type { Actor } from "../../../core/audit/record.ts";
import { type Correction, hasExpired } from "../correction.ts";
import { asOverride, isInForce, successorOf } from "../standing.ts";
import type { ChangeSet } from "./change-set.ts";
import { meetingsOf } from "./precedence.ts";

export function replace(changes: ChangeSet, old: Correction, replacedBy: string, actor?: Actor): Correction {
  const cause = { actor, reason: `Replaced by ${replacedBy}.` };
  return changes.apply(old, "quarantine", { staleness: "conflict", replacedBy }, cause);
}

/** Records that a scheduled rival has replaced it, if one has. */
export function replaceIfDue(changes: ChangeSet, correction: Correction): Correction {
  const successor = successorOf(correction, changes.now);
  return successor ? replace(changes, correction, successor.correctionId) : correction;
}

/** Notes on a correction that a rival outranks it, with that rival's dates and audience, or that it no longer does. */
export function setOverride(
  changes: ChangeSet,
  correction: Correction,
  rival: Correction,
  outranks: boolean,
  actor?: Actor,
): void {
  const { correctionId } = rival;
  const known = correction.overriddenBy.find((each) => each.correctionId === correctionId);
  const wanted = outranks ? asOverride(rival) : undefined;
  if (isDeepStrictEqual(known, wanted)) return;
  const overriddenBy = correction.overriddenBy.filter((each) => each !== known).concat(wanted ?? []);
  const reason = `${correctionId} ${outranks ? "outranks it while in force" : "no longer outranks it"}.`;
  changes.apply(correction, outranks ? "override" : "restore", { overriddenBy }, { actor, reason });
}

/** Lifts the overrides of corrections that this change has taken out of service, or moved away from their rivals. */
export function liftOverrides(changes: ChangeSet): void {
  for (let moved = changes.takeMoved(); moved.length > 0; moved = changes.takeMoved()) {
    for (const rival of moved) {
      const beneath = changes.outrankedBy(rival.correctionId).map((each) => replaceIfDue(changes, each));
      if (beneath.length === 0) continue;
      const outranks = stillOutranks(changes, changes.latest(rival));
      for (const each of beneath)
        if (each.status === "active" && !outranks(each)) setOverride(changes, each, rival, false);
    }
  }
}

/** An offer that is deprecated or held revives nothing before its end. */
export function isWithdrawnOffer(offer: Correction, now: string): boolean {
  return offer.status !== "active" && offer.expiresAt !== null && offer.replacedBy === null && isInForce(offer, now);
}

function stillOutranks(changes: ChangeSet, rival: Correction): (other: Correction) => boolean {
  const { now } = changes;
  if (rival.status !== "active") return () => isWithdrawnOffer(rival, now);
  if (hasExpired(rival, now)) return () => false;
  const meetings = meetingsOf(rival, changes.rivalsOf(rival), now);
  return ({ correctionId }) => meetings.some((meeting) => meeting.rival.correctionId === correctionId);
}
