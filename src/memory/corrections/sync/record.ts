import type { z } from "zod";
import type { Correction } from "../correction.ts";
import { correctionRecord, toRecord } from "../record.ts";
import { standingAt } from "../standing.ts";

/** MemoSprout's twenty fields. They are named, since its client refuses a record that has any other. */
export const syncedRecord = correctionRecord.pick({
  correctionId: true,
  version: true,
  status: true,
  domain: true,
  trigger: true,
  wrongPattern: true,
  correctAnswer: true,
  explanation: true,
  sourceRef: true,
  submittedBy: true,
  submittedAt: true,
  validatedBy: true,
  validatedAt: true,
  deprecatedAt: true,
  deprecatedReason: true,
  confirmCount: true,
  sourceHash: true,
  expiresAt: true,
  lastValidatedAt: true,
  staleness: true,
});

/** The client refuses a record with no wrong text, and its whole pull with it. No answer will match this one. */
const NO_WRONG_TEXT = "(whatever goes against the approved guidance)";

export function toSyncedRecord(correction: Correction): z.infer<typeof syncedRecord> {
  const status = isWithheld(correction) ? "quarantined" : correction.status;
  return syncedRecord.parse(
    toRecord({ ...correction, status, wrongPattern: correction.wrongPattern || NO_WRONG_TEXT }),
  );
}

/** A client would take a suggestion for its own and push it back, and would serve any active one at once, to everyone. */
function isWithheld(correction: Correction): boolean {
  const { status, audience } = correction;
  const standing = standingAt(correction, new Date().toISOString());
  return (
    status === "suggested" ||
    standing === "scheduled" ||
    standing === "overridden" ||
    (status === "active" && audience !== null)
  );
}
