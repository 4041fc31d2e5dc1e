import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { Decision } from "../fields.ts";
import { decide } from "./decide.ts";

const DEFAULT_REASON = { reject: "Rejected in review.", deprecate: "Removed by an admin." };

/** Rejects a waiting correction, or deprecates any. Nothing that it had replaced comes back. */
export function retire(ctx: CorrectionsContext, decision: Decision, verb: "reject" | "deprecate"): Promise<Correction> {
  return decide(ctx, decision, (changes, correction, { actor, reason = DEFAULT_REASON[verb] }) => {
    // A DELETE may be repeated.
    if (verb === "deprecate" && correction.status === "deprecated") return correction;
    return changes.apply(correction, verb, { deprecatedAt: changes.now, deprecatedReason: reason }, { actor, reason });
  });
}
