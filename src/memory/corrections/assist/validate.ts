import { z } from "zod";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { ExplainedError } from "../../../platform/errors.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { correctionColumns } from "../index/tenant-index.ts";
import { type ChangeSet, changeCorrections } from "../lifecycle/change-set.ts";
import { getCorrection, identifiedBy } from "../read.ts";
import { type Opinion, opinionOn } from "./opinion.ts";

export const verdict = z.object({
  passed: z.boolean(),
  detail: z.string(),
  decided: z.boolean().describe("False: there is no verdict either way, and nothing has changed."),
  degraded: z.boolean().optional().describe("True: the judge or the oracle failed."),
});

type Verdict = z.infer<typeof verdict>;

const undecided = (detail: string): Verdict => ({ passed: false, decided: false, detail });

/** Validates a correction in any status. A judge that fails is reported in the verdict, and changes nothing. */
export async function validate(ctx: CorrectionsContext, id: string): Promise<Verdict> {
  const correction = await getCorrection(ctx, id);
  try {
    return await judge(ctx, correction);
  } catch (error) {
    if (!(error instanceof ExplainedError)) throw error;
    return { ...undecided(`The correction was not validated. ${error.message}`), degraded: true };
  }
}

/** Validates a suggestion that nobody has decided on yet. Throws if the judge fails, so that the job is retried. */
export async function validateSuggestion(ctx: CorrectionsContext, id: string, signal: AbortSignal): Promise<void> {
  if (!settingsOf(ctx.tenant).autoValidate) return;
  const [correction] = await ctx.db.select(correctionColumns).from(corrections).where(identifiedBy(ctx.caller, id));
  if (correction?.status !== "suggested") return;
  // Another run of this job, whose worker was taken for dead, may give its verdict first.
  const isOpen = (now: Correction) =>
    now.status !== "quarantined" && now.lastValidatedAt === correction.lastValidatedAt;
  await judge(ctx, correction, signal, isOpen);
}

async function judge(
  ctx: CorrectionsContext,
  asked: Correction,
  signal?: AbortSignal,
  isOpen = (_now: Correction) => true,
): Promise<Verdict> {
  const opinion = await opinionOn(ctx, asked, signal);
  if (!opinion)
    return undecided("No judge is configured, so the correction was not validated. An admin can approve it.");
  const { passed, detail } = opinion;
  if (passed === null) return undecided(`The judge cannot tell. ${detail}`.trim());

  return changeCorrections(ctx, async (changes) => {
    const [correction] = await changes.load(identifiedBy(ctx.caller, asked.correctionId));
    if (correction?.version !== asked.version || !isOpen(correction)) {
      return undecided("The correction changed while it was being judged, so the verdict was dropped.");
    }
    record(changes, correction, opinion);
    return { passed, detail, decided: true };
  });
}

/** An opinion moves a suggestion either way. It neither puts a correction into service nor takes one out. */
function record(changes: ChangeSet, correction: Correction, { passed, detail, by }: Opinion): Correction {
  const { status, reviewReason } = correction;
  const cause = { actor: { name: by }, reason: `${passed ? "Passed" : "Failed"} validation. ${detail}`.trim() };
  const checked = { lastValidatedAt: changes.now };

  if (passed && status === "suggested") {
    return changes.apply(correction, "validate", { ...checked, validatedBy: by, validatedAt: changes.now }, cause);
  }
  if (passed) return changes.apply(correction, "revalidate", checked, cause);
  if (status === "suggested" || status === "validated") {
    return changes.apply(correction, "quarantine", { validatedBy: null, validatedAt: null }, cause);
  }
  if (status === "active") {
    return changes.apply(correction, "flag", { reviewReason: reviewReason ?? "judge_doubt" }, cause);
  }
  return changes.apply(correction, "revalidate", {}, cause);
}
