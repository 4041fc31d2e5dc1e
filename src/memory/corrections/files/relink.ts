import type { Correction } from "../correction.ts";
import type { ChangeSet } from "../lifecycle/change-set.ts";
import { isWithdrawnOffer, setOverride } from "../lifecycle/overrides.ts";
import { isOverriddenBy } from "../lifecycle/precedence.ts";
import { meetingsIn } from "../lifecycle/supersede.ts";
import { asOverride } from "../standing.ts";

/**
 * Restores the overrides that a row names and that its texts do not show: a link made through a correction that has
 * since been retired, or a withdrawn offer's hold. The file may have been edited, so each must still make sense.
 */
export function relink(changes: ChangeSet, given: Correction, named: readonly Correction[]): void {
  for (const each of named) {
    const [correction, rival] = [changes.latest(given), changes.latest(each)];
    if (correction.status !== "active" || correction.domain !== rival.domain) continue;
    if (isOverriddenBy(correction, rival) || isOverriddenBy(rival, correction)) continue;
    if (isWithdrawnOffer(rival, changes.now) || wouldYield(changes, correction, rival)) {
      setOverride(changes, correction, rival, true);
    }
  }
}

function wouldYield(changes: ChangeSet, correction: Correction, above: Correction): boolean {
  const linked = { ...correction, overriddenBy: [...correction.overriddenBy, asOverride(above)] };
  return meetingsIn(changes, linked).some(
    ({ rival, precedence }) => rival.correctionId === above.correctionId && precedence === "yields",
  );
}
