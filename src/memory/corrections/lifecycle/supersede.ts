import { isDeepStrictEqual } from "node:util";
import { sameAudience } from "../audience.ts";
import { inherit } from "../claim/supersession.ts";
import { type Correction, hasExpired } from "../correction.ts";
import { asOverride, hasBegun, successorOf } from "../standing.ts";
import type { Cause, ChangeSet } from "./change-set.ts";
import { inheritExamples } from "./example.ts";
import { replace, setOverride } from "./overrides.ts";
import { isOverriddenBy, type Meeting, meetingsOf, type Precedence } from "./precedence.ts";

/** Stores a correction as it enters service, with these of its fields set. */
type Enter = (inService: Partial<Correction>) => Correction;

/** The rival in service, if any, that already knows this correction's right answer to be wrong. */
export function outdatedBy(changes: ChangeSet, correction: Correction): Correction | undefined {
  return meetingsIn(changes, correction).find(({ isOldNews }) => isOldNews)?.rival;
}

export function oldNews(rival: Correction): string {
  return `${rival.correctionId} knows this answer to be wrong, so it may be old news.`;
}

/** One that arrives already expired will never be served, so it displaces nothing. */
export function meetingsIn(changes: ChangeSet, correction: Correction): Meeting[] {
  if (hasExpired(correction, changes.now)) return [];
  // A sheet that lists a train at 9 and a train at 11 means both, though only their values differ.
  const isListedWith = (rival: Correction) =>
    changes.isNew(rival.correctionId) && [correction, rival].every(isBareFact);
  return meetingsOf(correction, changes.rivalsOf(correction), changes.now).map((meeting) =>
    meeting.precedence === "replaces" && isListedWith(meeting.rival) ? { ...meeting, precedence: "unlinked" } : meeting,
  );
}

function isBareFact({ wrongPattern, question, effectiveAt }: Correction): boolean {
  return !wrongPattern && !question && !effectiveAt;
}

/**
 * Takes a correction into service: `enter` stores it, with what it inherits. Rivals that a value links to it are
 * replaced or overridden. The others stay, and both sides are listed for review.
 */
export function supersede(changes: ChangeSet, given: Correction, { actor }: Cause, enter: Enter): Correction {
  // Only an admin brings back one that was held, and thereby vouches for it against the source as it is now.
  const correction = given.staleness === "source_changed" ? changes.pins.renewed(given) : given;
  // One that is pinned to an outdated hash is held as it enters, so it displaces nothing.
  const meetings = changes.pins.isOutdated(correction) ? [] : meetingsIn(changes, correction);
  const unlinked = rivalsThat(meetings, "unlinked");

  const entered = takePlace(changes, correction, meetings, { actor }, (placed) =>
    enter({
      ...placed,
      staleness: "fresh",
      sourceHash: correction.sourceHash,
      replacedBy: null,
      deprecatedAt: null,
      deprecatedReason: null,
      reviewReason: unlinked.length > 0 ? "rival" : null,
    }),
  );
  const reason = `${entered.correctionId} is about the same thing.`;
  for (const rival of unlinked.filter(({ reviewReason }) => reviewReason === null)) {
    changes.apply(changes.latest(rival), "flag", { reviewReason: "rival" }, { actor, reason });
  }
  return entered;
}

/** Ranks an active correction anew, after a change of its dates. */
export function reschedule(changes: ChangeSet, correction: Correction, cause: Cause, enter: Enter): Correction {
  return takePlace(changes, correction, meetingsIn(changes, correction), cause, enter);
}

/** Carries out these meetings, and lists nothing for review. */
export function takePlace(
  changes: ChangeSet,
  correction: Correction,
  meetings: readonly Meeting[],
  { actor }: Cause,
  enter: Enter,
): Correction {
  const { now } = changes;
  const [replaced, above] = [rivalsThat(meetings, "replaces"), rivalsThat(meetings, "yields")];
  const beneath = rivalsThat(meetings, "overrides");
  // A prompt shows inherited texts, and must not give away a price that is still to come.
  const isKnownTo = (heir: Correction) => (other: Correction) =>
    hasBegun(other, now) || hasBegun(other, heir.effectiveAt ?? now);
  const outranked = [...replaced, ...beneath].filter(isKnownTo(correction));

  const entered = enter({
    inheritedWrong: inherit(correction, outranked),
    examples: inheritExamples(
      correction,
      outranked.filter(({ audience }) => sameAudience(audience, correction.audience)),
    ),
    overriddenBy: overridesOn(changes, correction, above),
  });
  for (const rival of replaced) replace(changes, rival, entered.correctionId, actor);
  for (const rival of beneath) setOverride(changes, rival, entered, true, actor);
  for (const rival of above.filter((each) => isKnownTo(each)(entered))) {
    const inheritedWrong = inherit(rival, [entered]);
    if (isDeepStrictEqual(inheritedWrong, rival.inheritedWrong)) continue;
    changes.apply(rival, "inherit", { inheritedWrong }, { actor, reason: `It overrides ${entered.correctionId}.` });
  }
  // An edit of the dates can turn the order round.
  for (const rival of above.filter((each) => isOverriddenBy(each, entered))) {
    setOverride(changes, changes.latest(rival), entered, false, actor);
  }
  return entered;
}

/** Those of its rivals, and those that no rival in service accounts for: a withdrawn offer's, or a successor's. */
function overridesOn(changes: ChangeSet, correction: Correction, above: readonly Correction[]) {
  const successor = successorOf(correction, changes.now);
  const kept = correction.overriddenBy.filter(
    (each) =>
      !above.some(({ correctionId }) => correctionId === each.correctionId) &&
      (each === successor || !changes.isActive(each.correctionId)),
  );
  const overrides = [...kept, ...above.map(asOverride)];
  return isDeepStrictEqual(overrides, correction.overriddenBy) ? correction.overriddenBy : overrides;
}

function rivalsThat(meetings: readonly Meeting[], wanted: Precedence): Correction[] {
  return meetings.filter(({ precedence }) => precedence === wanted).map(({ rival }) => rival);
}
