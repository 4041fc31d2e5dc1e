import { z } from "zod";
import type { CorrectionsContext } from "./context.ts";
import { getCorrection } from "./read.ts";

export const verdict = z.object({ passed: z.boolean(), detail: z.string() });

/** With no judge to ask, a correction does not pass and nothing changes. */
export async function validate(ctx: CorrectionsContext, id: string): Promise<z.infer<typeof verdict>> {
  await getCorrection(ctx, id);
  return {
    passed: false,
    detail: "No judge is configured, so the correction was not validated. An admin can approve it.",
  };
}
