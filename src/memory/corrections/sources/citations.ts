import { and, count, ne, type SQL, sql } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { sources } from "../../../../drizzle/schema/sources.ts";
import type { Context } from "../../../core/context.ts";
import { contains } from "../../../core/domain-scope.ts";
import { changeSince, type SourceChange } from "../../../core/sources/change.ts";
import { sourceNamed } from "../../../core/sources/read.ts";
import type { Source } from "../../../core/sources/source.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import { getCorrection } from "../read.ts";

/** Joins corrections to the sources that they follow. The digests are there for the index. */
export const follows: SQL = sql`md5(${corrections.sourceRef}) = md5(${sources.ref})
  and ${corrections.sourceRef} = ${sources.ref}
  and (${sources.domains} is null or ${corrections.domain} = any(${sources.domains}))`;

/** By source id, how many corrections follow it, deprecated ones aside. */
export async function countCitations(ctx: Context, cited: readonly Source[]): Promise<Map<string, number>> {
  const rows = await ctx.db
    .select({ sourceId: sources.sourceId, total: count() })
    .from(sources)
    .innerJoin(corrections, follows)
    .where(
      and(
        anyOf(
          sources.sourceId,
          cited.map((source) => source.sourceId),
        ),
        ne(corrections.status, "deprecated"),
      ),
    )
    .groupBy(sources.sourceId);
  return new Map(rows.map((row) => [row.sourceId, row.total]));
}

/** From the version that a correction is pinned to, to the current one. Null if they are the same, or unknown. */
export async function sourceChangeOf(ctx: Context, correctionId: string): Promise<SourceChange | null> {
  const { sourceRef, sourceHash, domain } = await getCorrection(ctx, correctionId);
  const source = await sourceNamed(ctx.db, sourceRef);
  return source && sourceHash && contains(source.domains, [domain]) ? changeSince(ctx, source, sourceHash) : null;
}
