import { z } from "zod";
import { Refusal } from "../../../platform/errors.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { type Decision, decision } from "../fields.ts";
import { approve } from "../lifecycle/approve.ts";
import { retire } from "../lifecycle/retire.ts";
import { getCorrection } from "../read.ts";
import { rivalsOf } from "../review.ts";
import { countProposals } from "./read.ts";

export const decisions = decision.pick({ by: true, reason: true }).extend({
  proposals: z
    .array(z.strictObject(decision.pick({ id: true, revision: true }).shape))
    .min(1)
    .max(100)
    .describe("Each fact's `correctionId`, and its `revision` as it was read."),
  status: z.enum(["approved", "rejected"]),
});

export const outcomes = z.object({
  decided: z.array(z.string()),
  refused: z.array(z.object({ id: z.string(), reason: z.string() })),
});

/** Decides each proposed fact by itself, in order, and says why it left any. */
export async function decideProposals(
  ctx: CorrectionsContext,
  { proposals, status, ...shared }: z.output<typeof decisions>,
): Promise<z.infer<typeof outcomes>> {
  const { decided, refused }: z.infer<typeof outcomes> = { decided: [], refused: [] };
  let { tenant } = ctx;
  for (const { id, revision } of proposals) {
    try {
      const changed = await decideOne({ ...ctx, tenant }, { ...shared, id, revision }, status);
      // The next one may be this one's rival.
      tenant = { ...tenant, revision: changed.revision };
      decided.push(id);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
      refused.push({ id, reason: error.message });
    }
  }
  return { decided, refused };
}

/** A page may be older than a correction of it, so no fact displaces one in service without a look at the two. */
async function decideOne(ctx: CorrectionsContext, given: Decision, status: string): Promise<Correction> {
  const { id } = given;
  const fact = await getCorrection(ctx, id);
  if ((await countProposals(ctx, { correctionId: id })) === 0) {
    throw new Refusal("conflict", `${id} is not a proposed fact that waits for review.`);
  }
  if (status === "rejected") return retire(ctx, given, "reject");
  const rival = (await rivalsOf(ctx, fact)).find(({ relation }) => relation === "replaces" || relation === "old_news");
  if (rival) throw new Refusal("conflict", `${id} would replace ${rival.correctionId}, so approve it by itself.`);
  return approve(ctx, given);
}
