import { and, eq, inArray, isNotNull, isNull, or } from "drizzle-orm";
import { z } from "zod";
import { corrections } from "../../../drizzle/schema/corrections.ts";
import { inDomains } from "../../core/domains.ts";
import type { Page, PageRequest } from "../../core/paging.ts";
import type { CorrectionsContext } from "./context.ts";
import { type Correction, withoutPastExpiry } from "./correction.ts";
import type { CorrectionIndex } from "./index/correction-index.ts";
import { type Meeting, meetingsOf } from "./lifecycle/precedence.ts";
import { listCorrections } from "./read.ts";
import { correctionRecord, toRecord } from "./record.ts";

export const awaitingApproval = inArray(corrections.status, ["suggested", "validated"]);

/** A replaced correction is quarantined too, but its successor has settled the matter. */
export const held = and(eq(corrections.status, "quarantined"), isNull(corrections.replacedBy));

export const rivalRecord = correctionRecord.extend({
  relation: z
    .enum(["replaces", "old_news", "unlinked", "overrides", "yields"])
    .describe(
      "What the reviewed correction is to this one. It `overrides` it for a time or an audience, or `yields` to it likewise.",
    ),
});

export const reviewItem = z.object({ correction: correctionRecord, rivals: z.array(rivalRecord) });

/** The corrections in service that are about the same thing, to show beside it. */
export async function rivalsOf(
  ctx: CorrectionsContext,
  correction: Correction,
): Promise<z.infer<typeof rivalRecord>[]> {
  const meetings = meetingsOnApproval(await ctx.indexes.current(ctx), correction, new Date().toISOString());
  return meetings.map(toRivalRecord);
}

export function meetingsOnApproval(index: CorrectionIndex<Correction>, correction: Correction, now: string): Meeting[] {
  return meetingsOf(withoutPastExpiry(correction, now), index.rivalsOf(correction), now);
}

export function toRivalRecord({ rival, precedence, isOldNews }: Meeting): z.infer<typeof rivalRecord> {
  return { ...toRecord(rival), relation: isOldNews ? "old_news" : precedence };
}

/** All that waits for a person, oldest first: suggestions, held corrections, and active ones that are in doubt. */
export async function reviewQueue(
  ctx: CorrectionsContext,
  domain: string | undefined,
  page: PageRequest,
): Promise<Page<z.infer<typeof reviewItem>> & { total: number }> {
  const waiting = or(awaitingApproval, held, isNotNull(corrections.reviewReason));
  const found = await listCorrections(ctx, and(waiting, inDomains(corrections.domain, ctx.caller, domain)), page);
  const items = await Promise.all(
    found.items.map(async (correction) => ({
      correction: toRecord(correction),
      rivals: await rivalsOf(ctx, correction),
    })),
  );
  return { ...found, items };
}
