import { and, count, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { proposals } from "../../../../drizzle/schema/proposals.ts";
import { sources } from "../../../../drizzle/schema/sources.ts";
import type { Context } from "../../../core/context.ts";
import { withinReach } from "../../../core/domain-scope.ts";
import { inDomains } from "../../../core/domains.ts";
import { type Page, type PageRequest, readPage } from "../../../core/paging.ts";
import { givenId, optional } from "../../../platform/text.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { correctionId } from "../fields.ts";
import { correctionColumns } from "../index/tenant-index.ts";
import { toRecord } from "../record.ts";
import { awaitingApproval, reviewItem, rivalsOf } from "../review.ts";
import type { Proposal } from "../sources/quotes.ts";
import { withLabels } from "./candidate.ts";

export const proposalRecord = reviewItem
  .extend({
    sourceId: z.string(),
    crawlId: z.string().nullable(),
    heading: z.string().nullable().describe("What the passage stands under."),
    passage: z.string().describe("The source's own words. A cell comes after its row and column."),
  })
  .meta({ id: "Proposal" });

export const proposalFilter = z.object({
  sourceId: optional(givenId),
  crawlId: optional(givenId),
  correctionId: optional(correctionId),
  status: optional(z.enum(["waiting", "all"])).describe("Default: those that wait for their first decision."),
});

type Filter = z.output<typeof proposalFilter>;

const ofItsFact = eq(corrections.correctionId, proposals.correctionId);
const ofItsSource = eq(sources.sourceId, proposals.sourceId);

/** A passage is its source's text, which a key may read only if it holds all of the source's domains. */
function matching({ caller }: Context, { sourceId, crawlId, correctionId, status }: Filter): SQL | undefined {
  return and(
    inDomains(corrections.domain, caller),
    withinReach(sources.domains, caller),
    sourceId ? eq(proposals.sourceId, sourceId) : undefined,
    crawlId ? eq(proposals.crawlId, crawlId) : undefined,
    correctionId ? eq(proposals.correctionId, correctionId) : undefined,
    status === "all" ? undefined : awaitingApproval,
  );
}

export async function countProposals(ctx: Context, filter: Filter): Promise<number> {
  const [all] = await ctx.db
    .select({ total: count() })
    .from(proposals)
    .innerJoin(corrections, ofItsFact)
    .innerJoin(sources, ofItsSource)
    .where(matching(ctx, filter));
  return all?.total ?? 0;
}

/** Oldest first, which keeps those of a page together. */
export async function listProposals(
  ctx: CorrectionsContext,
  filter: Filter,
  page: PageRequest,
): Promise<Page<z.infer<typeof proposalRecord>>> {
  const found = await readPage<{ proposal: Proposal; correction: Correction }>(
    page,
    {
      time: proposals.proposedAt,
      id: proposals.correctionId,
      positionOf: ({ proposal }) => [proposal.proposedAt, proposal.correctionId],
    },
    ({ after, orderBy, limit }) =>
      ctx.db
        .select({ proposal: proposals, correction: correctionColumns })
        .from(proposals)
        .innerJoin(corrections, ofItsFact)
        .innerJoin(sources, ofItsSource)
        .where(and(matching(ctx, filter), after))
        .orderBy(orderBy)
        .limit(limit),
  );
  const items = found.items.map(async ({ proposal: { sourceId, crawlId, passages }, correction }) => ({
    correction: toRecord(correction),
    rivals: await rivalsOf(ctx, correction),
    sourceId,
    crawlId,
    heading: passages[0]?.headings.at(-1) ?? null,
    passage: passages.map(withLabels).join(" "),
  }));
  return { ...found, items: await Promise.all(items) };
}
