import type { CorrectionsContext } from "../context.ts";
import { type Correction, hasExpired } from "../correction.ts";
import type { Decision } from "../fields.ts";
import { decide } from "./decide.ts";
import { supersede } from "./supersede.ts";

/** Puts a correction into service and retires the ones that it replaces. `activate` takes only a validated one. */
export function approve(
  ctx: CorrectionsContext,
  decision: Decision,
  verb: "approve" | "activate" = "approve",
): Promise<Correction> {
  return decide(ctx, decision, (changes, correction, cause) => {
    const approval = {
      // An expiry that has passed would undo the approval at once.
      expiresAt: hasExpired(correction, changes.now) ? null : correction.expiresAt,
      ...(verb === "approve" && { validatedBy: decision.by ?? ctx.caller.app, validatedAt: changes.now }),
    };
    return supersede(changes, changes.pins.renewed({ ...correction, ...approval }), cause, (inService) =>
      changes.apply(correction, verb, { ...approval, ...inService }, cause),
    );
  });
}

/** Takes an active correction off the review list, as it is. */
export function keep(ctx: CorrectionsContext, decision: Decision): Promise<Correction> {
  return decide(ctx, decision, (changes, correction, cause) =>
    changes.apply(correction, "keep", { reviewReason: null }, cause),
  );
}
