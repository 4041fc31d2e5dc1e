import type { Urgency } from "../../../platform/models/local-model.ts";
import type { Asked } from "../../../text/conversation.ts";
import { inferenceBy } from "../claim/inference.ts";
import { type CorrectionsContext, supposing } from "../context.ts";
import type { Correction } from "../correction.ts";
import { CorrectionIndex, type Scope } from "../index/correction-index.ts";
import { Consultation, sharedTimeout } from "../retrieve/locate.ts";
import { type Checked, type Checker, check, type Verify } from "./pipeline.ts";
import { StreamGuard } from "./stream-guard.ts";
import type { Verdict } from "./verdict.ts";

export type { Checked };

export interface Patience {
  /** Default: `query`. */
  urgency?: Urgency;
  /** Once it aborts, no model is asked, and the words decide. Default: the configured time limit. */
  signal?: AbortSignal;
}

type Manner = Patience & Pick<Checker<Correction>, "mistakesOnly">;

/** The pipeline's verdict on an answer, against the corrections in service. It records nothing. */
export async function judgeAnswer(
  ctx: CorrectionsContext,
  checked: Checked,
  scope: Scope<Correction>,
  { urgency, signal, mistakesOnly }: Manner = {},
): Promise<Verdict<Correction>> {
  const models = new Consultation(ctx, signal ? () => signal : sharedTimeout(ctx.config.verifierTimeoutMs), urgency);
  const { isCut, ...verdict } = await check({ ...(await checkerOf(ctx, scope, models)), mistakesOnly }, checked);
  return { ...verdict, degraded: isCut || models.degraded };
}

/** The same, against these few corrections, whether or not they are stored or in service. */
export function judgeAgainst(
  ctx: CorrectionsContext,
  checked: Checked,
  corrections: readonly Correction[],
  manner?: Manner,
): Promise<Verdict<Correction>> {
  const index = new CorrectionIndex<Correction>();
  for (const correction of corrections) index.add(correction);
  return judgeAnswer(supposing(ctx, index, { corrections, isAll: true }), checked, {}, manner);
}

/** Follows an answer as it arrives. That may take minutes, so the time limit is for each call to a model. */
export async function guardStream(
  ctx: CorrectionsContext,
  asked: Asked,
  scope: Scope<Correction>,
): Promise<StreamGuard<Correction>> {
  const models = new Consultation(ctx, () => AbortSignal.timeout(ctx.config.verifierTimeoutMs));
  return new StreamGuard(await checkerOf(ctx, scope, models), asked);
}

async function checkerOf(
  ctx: CorrectionsContext,
  scope: Scope<Correction>,
  models: Consultation,
): Promise<Checker<Correction>> {
  const index = await ctx.indexes.current(ctx);
  if (ctx.verifier.state !== "ready" || models.signal().aborted) {
    models.degraded = ctx.config.verifier === "local" && index.hasClaims(scope.domains);
    return { index, scope };
  }
  const verify: Verify = (...pair) =>
    inferenceBy(ctx, pair, models.signal(), models.urgency).catch((error: unknown) => {
      if (!models.degraded) ctx.log.info({ error, requestId: ctx.requestId }, "a check went without the verifier");
      models.degraded = true;
      return undefined;
    });
  return { index, scope, claims: models.claims(scope.domains, scope.accepts), verify };
}
