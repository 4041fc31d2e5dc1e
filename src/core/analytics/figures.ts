import { and, type Column, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgView } from "drizzle-orm/pg-core";
import { z } from "zod";
import { optional, requiredText } from "../../platform/text.ts";
import type { Context } from "../context.ts";
import { domainName, inDomains } from "../domains.ts";
import { DEFAULT_PAGE_SIZE, type NumberedPageRequest, nextCursor, numberedPage } from "../paging.ts";

const day = z.iso
  .date("must be a date, such as 2027-01-31")
  .refine((value) => value >= "1900", "must be from 1900 to 9999");

export const byDomain = { domain: optional(domainName) };
export const byApp = { app: optional(requiredText(200)) };
export const byDays = {
  from: optional(day).describe("The first day, in UTC."),
  to: optional(day).describe("The last day, in UTC."),
};

export const rowsOf = <Row extends z.ZodObject>(row: Row) => z.object({ rows: z.array(row), nextCursor });

export interface FigureFilter {
  domain?: string | undefined;
  app?: string | undefined;
  correctionId?: string | undefined;
  from?: string | undefined;
  to?: string | undefined;
}

/** The rows of a view that a filter asks for and the key may see. `time` is what `from` and `to` apply to. */
export function filtered(
  { caller }: Context,
  view: Partial<Record<"domain" | "app" | "correctionId", Column>>,
  { domain, app, correctionId, from, to }: FigureFilter,
  time?: Column,
): SQL | undefined {
  const startOf = (date: SQL) => (time?.getSQLType() === "date" ? date : sql`(${date})::timestamp at time zone 'UTC'`);
  return and(
    view.domain && inDomains(view.domain, caller, domain),
    view.app && app ? eq(view.app, app) : undefined,
    view.correctionId && correctionId ? eq(view.correctionId, correctionId) : undefined,
    time && from ? gte(time, startOf(sql`${from}::text::date`)) : undefined,
    time && to ? lt(time, startOf(sql`${to}::text::date + 1`)) : undefined,
  );
}

/**
 * Reads one page of a view, with all that this process has recorded so far. Its rows have no id to resume from, so
 * they are counted. They come oldest first, so new ones shift none.
 */
export async function readRows<View extends PgView>(
  ctx: Context,
  { limit = DEFAULT_PAGE_SIZE, cursor = 0 }: NumberedPageRequest,
  view: View,
  wanted: SQL | undefined,
  order: PgColumn[],
): Promise<{ rows: View["$inferSelect"][]; nextCursor: string | null }> {
  await ctx.outcomes.flush(ctx.tenant.tenantId);
  const rows = await ctx.db
    .select()
    .from(view as PgView)
    .where(wanted)
    .orderBy(...order)
    .limit(limit + 1)
    .offset(cursor);
  const { items, nextCursor } = numberedPage(rows, limit, () => cursor + limit);
  return { rows: items, nextCursor };
}
