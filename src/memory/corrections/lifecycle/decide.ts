import { Refusal } from "../../../platform/errors.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { Decision } from "../fields.ts";
import { identifiedBy, noSuchCorrection } from "../read.ts";
import { type Cause, type ChangeSet, changeCorrections } from "./change-set.ts";

/** Runs a reviewer's decision on one correction, provided that it is still the version that they saw. */
export function decide(
  ctx: CorrectionsContext,
  { id, by, reason, version }: Decision,
  carryOut: (changes: ChangeSet, correction: Correction, cause: Cause) => Correction | Promise<Correction>,
): Promise<Correction> {
  return changeCorrections(ctx, async (changes) => {
    const [correction] = await changes.load(identifiedBy(ctx.caller, id));
    if (!correction) throw noSuchCorrection(id);
    if (version !== undefined && version !== correction.version) {
      throw new Refusal("conflict", `version: ${id} is now at version ${correction.version}, not ${version}.`);
    }
    return carryOut(changes, correction, { actor: { name: by ?? ctx.caller.app }, reason });
  });
}
