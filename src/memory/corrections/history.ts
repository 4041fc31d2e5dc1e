import { z } from "zod";
import { auditEvent, historyOf } from "../../core/audit/read.ts";
import type { Context } from "../../core/context.ts";
import type { Correction } from "./correction.ts";
import { getCorrection } from "./read.ts";

export const correctionEvent = auditEvent.extend({ correctionId: z.string() });

export async function auditOf(ctx: Context, id: string): Promise<z.infer<typeof correctionEvent>[]> {
  const { correctionId } = await getCorrection(ctx, id);
  return (await historyOf(ctx.db, correctionId)).map((event) => ({ correctionId, ...event }));
}

/** Each version as it last stood, oldest first, found by undoing the audit trail's changes one by one. */
export async function versionsOf(ctx: Context, id: string): Promise<Correction[]> {
  let state = await getCorrection(ctx, id);
  const versions = [state];
  for (const { before } of (await historyOf(ctx.db, id)).reverse()) {
    state = { ...state, ...before };
    if (state.version !== versions[0]?.version) versions.unshift(state);
  }
  return versions;
}
