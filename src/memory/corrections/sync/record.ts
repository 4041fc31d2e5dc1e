import type { z } from "zod";
import type { Correction } from "../correction.ts";
import { correctionRecord, toRecord } from "../record.ts";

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

export function toSyncedRecord(correction: Correction): z.infer<typeof syncedRecord> {
  // A client would take a suggestion for its own, and push it back.
  const status = correction.status === "suggested" ? "quarantined" : correction.status;
  return syncedRecord.parse(toRecord({ ...correction, status }));
}
