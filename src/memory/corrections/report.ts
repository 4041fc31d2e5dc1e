import { and } from "drizzle-orm";
import { z } from "zod";
import { corrections } from "../../../drizzle/schema/corrections.ts";
import type { Context } from "../../core/context.ts";
import { inDomains } from "../../core/domains.ts";
import { type OutcomeFilter, outcomeReport, REPORT_LIST_LENGTH, reportOutcomes } from "../../core/outcomes/totals.ts";
import { listCorrections } from "./read.ts";
import { awaitingApproval } from "./review.ts";

export const reportReply = outcomeReport.extend({
  pendingApprovals: z.int(),
  pendingApprovalIds: z.array(z.string()).describe("The 10 oldest."),
  oldestPendingApprovalAt: z.iso.datetime().nullable(),
});

/** What corrections have done, and what waits for approval. */
export async function report(ctx: Context, filter: OutcomeFilter): Promise<z.infer<typeof reportReply>> {
  const waiting = and(awaitingApproval, inDomains(corrections.domain, ctx.caller, filter.domain));
  const pending = await listCorrections(ctx, waiting, { limit: REPORT_LIST_LENGTH });
  return {
    ...(await reportOutcomes(ctx, filter)),
    pendingApprovals: pending.total,
    pendingApprovalIds: pending.items.map((correction) => correction.correctionId),
    oldestPendingApprovalAt: pending.items[0]?.submittedAt ?? null,
  };
}
