import { STATUSES } from "../../../../drizzle/schema/corrections.ts";
import { Refusal } from "../../../platform/errors.ts";
import type { Correction, Status } from "../correction.ts";

export interface Transition {
  from: readonly Status[];
  /** Absent: the status stays. */
  to?: Status;
  /** What the audit trail calls it. */
  action: string;
  /** It would change no reviewer's mind, so the correction keeps its revision. */
  isRoutine?: true;
}

const WAITING = ["suggested", "validated", "quarantined"] as const;

/** Every change to a stored correction is one of these. */
export const TRANSITIONS = {
  approve: { from: WAITING, to: "active", action: "approved" },
  activate: { from: ["validated"], to: "active", action: "activated" },
  /** A trusted key submits it again. */
  resubmit: { from: [...WAITING, "deprecated"], to: "active", action: "activated" },
  /** The same, but its rival knows better. */
  defer: { from: [...WAITING, "deprecated"], to: "suggested", action: "deferred" },
  reject: { from: WAITING, to: "deprecated", action: "rejected" },
  deprecate: { from: [...WAITING, "active"], to: "deprecated", action: "deprecated" },
  quarantine: { from: ["suggested", "validated", "active"], to: "quarantined", action: "quarantined" },
  /** A judge or an oracle finds it right. */
  validate: { from: ["suggested"], to: "validated", action: "revalidated" },
  /** A verdict that leaves the status as it is. */
  revalidate: { from: STATUSES, action: "revalidated", isRoutine: true },
  edit: { from: STATUSES, action: "edited" },
  /** An edit to the texts of a validated correction, which the validation no longer covers. */
  reword: { from: ["validated"], to: "suggested", action: "edited" },
  /** A model proposes search terms. What the correction says is unchanged, so its version is too. */
  alias: { from: ["active"], action: "aliased", isRoutine: true },
  /** The verifier makes its claim. That too leaves the version alone. */
  claim: { from: STATUSES, action: "claim_made", isRoutine: true },
  /** A reviewer gives it as the answer to a group of misses. */
  attach: { from: STATUSES, action: "group_attached", isRoutine: true },
  /** Its `effectiveAt` has come. */
  start: { from: ["active"], action: "took_effect", isRoutine: true },
  /** A rival outranks it for a time or an audience, or that time has come. */
  override: { from: ["active"], action: "overridden", isRoutine: true },
  /** That is over. */
  restore: { from: ["active"], action: "restored", isRoutine: true },
  /** It learns the value of a newer rival that it overrides. */
  inherit: { from: ["active"], action: "inherited", isRoutine: true },
  teach: { from: STATUSES, action: "example_added" },
  unteach: { from: STATUSES, action: "example_removed" },
  /** Its source has a first version, or a new one that leaves it alone. */
  pin: { from: ["active"], action: "pinned" },
  /** Its source changes while it waits for a reviewer. */
  outdate: { from: WAITING, action: "source_changed" },
  /** Its source loses the passage that it was proposed from, before anyone has decided on it. */
  withdraw: { from: ["suggested", "validated"], to: "deprecated", action: "withdrawn" },
  /** Its source says again what it said before the correction was held. */
  release: { from: ["quarantined"], to: "active", action: "released" },
  /** Its source's new value is approved while it is held. */
  succeed: { from: ["quarantined"], action: "replaced" },
  confirm: { from: STATUSES, action: "confirmed", isRoutine: true },
  flag: { from: ["active"], action: "flagged" },
  /** An app reports one of its blocks as wrong. */
  dispute: { from: STATUSES, action: "disputed" },
  /** An end user's name and words are taken out of it. */
  erase: { from: STATUSES, action: "erased" },
  keep: { from: ["active"], action: "kept" },
} as const satisfies Record<string, Transition>;

export type Verb = keyof typeof TRANSITIONS;

export function statusAfter({ correctionId, status }: Correction, verb: Verb): Status {
  const { from, to }: Transition = TRANSITIONS[verb];
  if (from.includes(status)) return to ?? status;
  throw new Refusal("conflict", `Cannot ${verb} ${correctionId}: it is ${status}, and must be ${from.join(" or ")}.`);
}
