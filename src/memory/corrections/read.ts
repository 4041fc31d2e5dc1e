import { and, count, eq, gt, isNull, lte, not, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { corrections } from "../../../drizzle/schema/corrections.ts";
import type { Caller, Context } from "../../core/context.ts";
import { domainName, inDomains } from "../../core/domains.ts";
import { type Page, type PageRequest, readPage } from "../../core/paging.ts";
import { Refusal } from "../../platform/errors.ts";
import { optional, requiredText } from "../../platform/text.ts";
import type { Correction } from "./correction.ts";
import { correctionId, kind } from "./fields.ts";
import { correctionColumns } from "./index/tenant-index.ts";
import { correctionsAsOf } from "./insight/past.ts";
import { staleness, status } from "./record.ts";
import type { standing } from "./standing.ts";

/** A correction outside the key's domains is as absent as another tenant's. */
export function identifiedBy(caller: Caller, id: string): SQL | undefined {
  return and(eq(corrections.correctionId, id), inDomains(corrections.domain, caller));
}

export function noSuchCorrection(id: string): Refusal {
  return new Refusal("not_found", `There is no correction ${id}.`);
}

export async function getCorrection(ctx: Context, id: string): Promise<Correction> {
  const [correction] = await ctx.db.select(correctionColumns).from(corrections).where(identifiedBy(ctx.caller, id));
  if (!correction) throw noSuchCorrection(id);
  return correction;
}

export const correctionFilter = z.object({
  status: optional(status),
  staleness: optional(staleness),
  domain: optional(domainName),
  kind: optional(kind),
  replacedBy: optional(correctionId).describe("Only those that this correction replaced."),
  keyword: optional(requiredText(200)).describe("Text in its keywords, entities, question or answers, in any case."),
});

export function matching(caller: Caller, filter: z.output<typeof correctionFilter>): SQL | undefined {
  const { wrongPattern, correctAnswer, question, keywords, entities } = corrections;
  const searched = sql`concat_ws(e'\n', ${wrongPattern}, ${correctAnswer}, ${question}, array_to_string(${keywords} || ${entities}, e'\n'))`;
  return and(
    inDomains(corrections.domain, caller, filter.domain),
    filter.status && eq(corrections.status, filter.status),
    filter.kind && eq(corrections.kind, filter.kind),
    filter.staleness && eq(corrections.staleness, filter.staleness),
    filter.replacedBy ? eq(corrections.replacedBy, filter.replacedBy) : undefined,
    filter.keyword ? sql`strpos(lower(${searched}), lower(${filter.keyword})) > 0` : undefined,
  );
}

/** `standingAt`, as a condition. */
export function havingStanding(wanted: z.infer<typeof standing>, moment: string): SQL | undefined {
  const { status, effectiveAt, expiresAt, overriddenBy, audience } = corrections;
  const isLive = and(eq(status, "active"), or(isNull(expiresAt), gt(expiresAt, moment)));
  if (wanted === "scheduled") return and(isLive, gt(effectiveAt, moment));
  const isOverridden = sql`exists (
    select from jsonb_to_recordset(${overriddenBy}) as rival ("effectiveAt" timestamptz, "expiresAt" timestamptz, audience jsonb)
    where rival.audience is not distinct from ${audience}
      and tstzrange(rival."effectiveAt", rival."expiresAt") @> ${moment}::timestamptz
  )`;
  const hasBegun = or(isNull(effectiveAt), lte(effectiveAt, moment));
  return and(isLive, hasBegun, wanted === "overridden" ? isOverridden : not(isOverridden));
}

/** Oldest first, unless told otherwise. */
export function pageOfCorrections(
  ctx: Context,
  condition: SQL | undefined,
  page: PageRequest,
  newestFirst = false,
  asOf?: string,
): Promise<Page<Correction>> {
  const { submittedAt: time, correctionId: id } = corrections;
  return readPage<Correction>(
    page,
    { time, id, positionOf: (correction) => [correction.submittedAt, correction.correctionId], newestFirst },
    ({ after, orderBy, limit }) =>
      (asOf || !after ? reading(ctx, asOf) : ctx.inIndexOrder())
        .select(correctionColumns)
        .from(corrections)
        .where(and(condition, after))
        .orderBy(orderBy)
        .limit(limit),
  );
}

export async function listCorrections(
  ctx: Context,
  condition: SQL | undefined,
  page: PageRequest,
  newestFirst = false,
  asOf?: string,
): Promise<Page<Correction> & { total: number }> {
  const [found, [all]] = await Promise.all([
    pageOfCorrections(ctx, condition, page, newestFirst, asOf),
    reading(ctx, asOf).select({ total: count() }).from(corrections).where(condition),
  ]);
  return { ...found, total: all?.total ?? 0 };
}

function reading({ db }: Context, asOf: string | undefined) {
  return db.with(...(asOf ? [correctionsAsOf(db, asOf)] : []));
}
