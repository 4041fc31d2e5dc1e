import type { Urgency } from "../../../platform/models/local-embedder.ts";
import type { Asked } from "../../../text/conversation.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { CorrectionIndex } from "../index/correction-index.ts";
import type { ServingScope } from "../index/scope.ts";
import type { Verdict } from "./verdict.ts";

export interface Checked extends Asked {
  answer: string;
}

export interface Patience {
  /** Default: `query`. */
  urgency?: Urgency;
  /** Once it aborts, no model is asked, and the words decide. Default: the configured time limit. */
  signal?: AbortSignal;
}

/** The pipeline's verdict on an answer, against the corrections in service. It records nothing. */
export async function judgeAnswer(
  ctx: CorrectionsContext,
  checked: Checked,
  scope: ServingScope,
  _patience: Patience = {},
): Promise<Verdict<Correction>> {
  return converted((await ctx.indexes.current(ctx)).check(checked, scope));
}

/** The same, against these few corrections, whether or not they are stored or in service. */
export async function judgeAgainst(
  _ctx: CorrectionsContext,
  checked: Checked,
  corrections: readonly Correction[],
  _patience: Patience = {},
): Promise<Verdict<Correction>> {
  const index = new CorrectionIndex<Correction>();
  for (const correction of corrections) index.add(correction);
  return converted(index.check(checked));
}

/** Follows an answer as it arrives. */
export async function guardStream(ctx: CorrectionsContext, asked: Asked, scope: ServingScope) {
  const guard = (await ctx.indexes.current(ctx)).guardStream(asked.query ?? "", scope);
  return {
    get chunks() {
      return guard.chunks;
    },
    get cleared() {
      return guard.cleared;
    },
    get isCaught() {
      return guard.isCaught;
    },
    push: async (chunk: string) => guard.push(chunk),
  };
}

function converted({ blocks, warnings }: ReturnType<CorrectionIndex<Correction>["check"]>): Verdict<Correction> {
  return {
    blocks: blocks.map(({ claim, span }) => ({ correction: claim, span, reason: "", confidence: 1 })),
    warnings: warnings.map(({ claim, span, reason }) => ({
      correction: claim,
      span,
      reason: "",
      confidence: 0.5,
      doubt: reason,
    })),
    passed: [],
    degraded: false,
  };
}
