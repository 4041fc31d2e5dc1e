import { isDeepStrictEqual } from "node:util";
import type { Role } from "../../../core/keys/roles.ts";
import { randomId } from "../../../platform/digest.ts";
import { Refusal } from "../../../platform/errors.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, candidateIds, hasExpired } from "../correction.ts";
import { MAX_TERMS, type Submission } from "../fields.ts";
import { standingAt, successorOf } from "../standing.ts";
import { type Cause, type ChangeSet, changeCorrections } from "./change-set.ts";
import { draftOf, requireCoherent } from "./draft.ts";
import { joined } from "./example.ts";
import { replaceIfDue } from "./overrides.ts";
import { oldNews, outdatedBy, reschedule, supersede } from "./supersede.ts";

/** Stores a correction, or confirms it if it is known. A trusted key's goes into service; a customer's waits. */
export function submit(ctx: CorrectionsContext, submission: Submission): Promise<Correction> {
  const draft = draftOf(ctx.caller, submission);
  return changeCorrections(ctx, async (changes) => {
    await changes.loadTwinsOf([draft]);
    const stored = submitDraft(changes, draft);
    // An end user who guesses next month's price learns neither that it is right nor its date.
    const isSecret = ctx.caller.role === "customer" && standingAt(stored, changes.now) === "scheduled";
    return isSecret ? { ...draft, correctionId: stored.correctionId } : stored;
  });
}

/** The same, inside a larger change that has loaded the draft's twins. */
export function submitDraft(changes: ChangeSet, draft: Correction): Correction {
  const cause = { actor: { name: draft.submittedBy, subject: draft.subject } };
  const known = changes.sameAs(draft);
  return known ? repeat(changes, replaceIfDue(changes, known), draft, cause) : create(changes, draft, cause);
}

export function freeIdFor(changes: ChangeSet, draft: Correction): string {
  if (!changes.byId(draft.correctionId)) return draft.correctionId;
  return candidateIds(draft).find((id) => !changes.byId(id)) ?? randomId("corr");
}

function create(changes: ChangeSet, draft: Correction, cause: Cause): Correction {
  const correction = { ...draft, correctionId: freeIdFor(changes, draft) };
  if (draft.submittedRole === "customer") return changes.add(correction, cause);

  const rival = outdatedBy(changes, correction);
  if (rival) return changes.add({ ...correction, staleness: "conflict" }, { ...cause, reason: oldNews(rival) });
  return supersede(changes, correction, cause, (inService) =>
    changes.add({ ...correction, ...inService, status: "active" }, cause),
  );
}

function repeat(changes: ChangeSet, known: Correction, draft: Correction, cause: Cause): Correction {
  const confirmed = changes.apply(known, "confirm", { confirmCount: known.confirmCount + 1 }, cause);
  if (!mayPutInService(draft.submittedRole, known)) return confirmed;

  const details = detailsAfterRepeat(known, draft, changes.now);
  requireCoherent({ ...confirmed, ...details });
  const correction = isDeepStrictEqual({ ...confirmed, ...details }, confirmed)
    ? confirmed
    : changes.apply(confirmed, "edit", { ...details, version: known.version + 1 }, cause);
  if (hasExpired(correction, changes.now)) return correction;
  if (correction.status === "active" && !hasExpired(known, changes.now)) {
    return reaffirm(changes, known, correction, draft.submittedRole, cause);
  }

  // One whose expiry has just been lifted is out of service too, though no sweep has said so.
  const waiting =
    correction.status === "active"
      ? changes.apply(correction, "quarantine", { staleness: "expired" }, { reason: `Expired at ${known.expiresAt}.` })
      : correction;
  return resubmit(changes, waiting, draft.sourceHash, cause);
}

/** One that is active takes its place anew if its dates have moved. An admin's repeat also ends a withdrawn offer's hold on it. */
function reaffirm(changes: ChangeSet, known: Correction, repeated: Correction, role: Role, cause: Cause): Correction {
  const overriddenBy = repeated.overriddenBy.filter(({ correctionId }) => changes.isActive(correctionId));
  const correction =
    role === "admin" && overriddenBy.length < repeated.overriddenBy.length
      ? changes.apply(repeated, "restore", { overriddenBy }, cause)
      : repeated;
  if (correction.effectiveAt === known.effectiveAt && correction.expiresAt === known.expiresAt) return correction;
  return reschedule(changes, correction, cause, (placed) =>
    isDeepStrictEqual({ ...correction, ...placed }, correction)
      ? correction
      : changes.apply(correction, "edit", placed, cause),
  );
}

function resubmit(changes: ChangeSet, correction: Correction, givenHash: string | null, cause: Cause): Correction {
  const renewed = changes.pins.renewed(correction);
  const rival = outdatedBy(changes, renewed);
  if (!rival) {
    return supersede(changes, givenHash ? correction : renewed, cause, (inService) =>
      changes.apply(correction, "resubmit", inService, cause),
    );
  }
  const isWaiting = correction.status === "suggested" || correction.status === "validated";
  if (isWaiting && correction.staleness === "conflict") return correction;
  const waiting = { staleness: "conflict", deprecatedAt: null, deprecatedReason: null } as const;
  return changes.apply(correction, "defer", waiting, { ...cause, reason: oldNews(rival) });
}

/** Only an admin brings back what was rejected, deprecated or held for its source. */
function mayPutInService(role: Role, { status, staleness }: Correction): boolean {
  if (role === "agent") return status !== "deprecated" && staleness !== "source_changed";
  return role === "admin";
}

/** A trusted repeat adds its details to those known, but never takes a customer's unreviewed ones into prompts. */
function detailsAfterRepeat(known: Correction, draft: Correction, now: string): Partial<Correction> {
  const reviewed = known.version > 1 || (known.validatedAt !== null && known.status !== "validated");
  const base = known.submittedRole === "customer" && !reviewed ? draft : known;
  const union = (kept: string[], added: string[]) => [...new Set([...kept, ...added])].slice(0, MAX_TERMS);
  return {
    keywords: union(base.keywords, draft.keywords),
    entities: union(base.entities, draft.entities),
    claim: draft.claim ?? known.claim,
    examples: joined(known.examples, draft.examples),
    explanation: draft.explanation || base.explanation,
    sourceRef: draft.sourceRef || base.sourceRef,
    sourceHash: draft.sourceHash ?? (draft.sourceRef && draft.sourceRef !== base.sourceRef ? null : base.sourceHash),
    always: draft.always || base.always,
    effectiveAt: startAfterRepeat(base, draft, now),
    expiresAt: draft.expiresAt ?? (hasExpired(base, now) ? null : base.expiresAt),
  };
}

/** A repeat never takes a correction out of service, so one that has begun keeps its start. */
function startAfterRepeat(known: Correction, { effectiveAt }: Correction, now: string): string | null {
  const standing = standingAt(known, now);
  if (standing === null || standing === "scheduled") return effectiveAt ?? known.effectiveAt;
  if (effectiveAt && known.expiresAt && effectiveAt > known.expiresAt) {
    const way = "A correction has one period: send the next when this has ended, or edit its dates.";
    throw new Refusal("conflict", `effectiveAt: ${known.correctionId} is in force until ${known.expiresAt}. ${way}`);
  }
  const successor = effectiveAt && effectiveAt > now ? successorOf(known, effectiveAt) : undefined;
  if (successor) {
    const fate = `${successor.correctionId} replaces ${known.correctionId} at ${successor.effectiveAt}`;
    throw new Refusal(
      "conflict",
      `effectiveAt: ${fate}. To go back to it, give ${successor.correctionId} an expiresAt.`,
    );
  }
  return known.effectiveAt;
}
