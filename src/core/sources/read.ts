import { and, eq, isNotNull, sql } from "drizzle-orm";
import { sources } from "../../../drizzle/schema/sources.ts";
import type { Sql } from "../../platform/database/database.ts";
import { sha256 } from "../../platform/digest.ts";
import type { Context } from "../context.ts";
import { contains, withinReach } from "../domain-scope.ts";
import { type Page, type PageRequest, readPage } from "../paging.ts";
import { visibilityInReview } from "../subjects.ts";
import { sourceCitedAs } from "./cited.ts";
import { identifiedBy, noSuchSource, type Source } from "./source.ts";
import { textOf, versionOf } from "./versions.ts";

/** Whoever's it is. The caller checks its domains. */
export async function sourceNamed(db: Sql, ref: string): Promise<Source | undefined> {
  const [source] = await db
    .select()
    .from(sources)
    .where(eq(sources.refDigest, sha256(ref)));
  return source;
}

/** The current text of the source that a domain's correction cites, if we have it and the key may read it. */
export async function sourceText(ctx: Context, citation: string, domain: string): Promise<string | undefined> {
  const source = await sourceCitedAs(ctx.db, citation, domain);
  if (!source || !contains(ctx.caller.domains, source.domains)) return undefined;
  return textOf(await versionOf(ctx.db, source, source.hash));
}

/** An end user's ingest makes a source that is theirs. */
const shownFor = ({ caller }: Context, subject: string | undefined) =>
  visibilityInReview(caller, subject)(sources.subject);

export async function getSource(ctx: Context, sourceId: string, subject?: string): Promise<Source> {
  const [source] = await ctx.db
    .select()
    .from(sources)
    .where(and(identifiedBy(ctx.caller, sourceId), shownFor(ctx, subject)));
  if (!source) throw noSuchSource(sourceId);
  return source;
}

/** Oldest first. */
export function listSources(
  ctx: Context,
  { ref, subject }: { ref?: string; subject?: string },
  page: PageRequest,
): Promise<Page<Source>> {
  const wanted = and(
    withinReach(sources.domains, ctx.caller),
    shownFor(ctx, subject),
    ref ? eq(sources.refDigest, sha256(ref)) : undefined,
  );
  return readPage<Source>(
    page,
    { time: sources.createdAt, id: sources.sourceId, positionOf: (source) => [source.createdAt, source.sourceId] },
    ({ after, orderBy, limit }) =>
      ctx.db.select().from(sources).where(and(wanted, after)).orderBy(orderBy).limit(limit),
  );
}

/** One that has no interval is fetched by a crawl. */
export function urlSources(ctx: Context): Promise<(Pick<Source, "sourceId" | "intervalSeconds"> & { url: string })[]> {
  return ctx.db
    .select({ sourceId: sources.sourceId, intervalSeconds: sources.intervalSeconds, url: sql<string>`${sources.url}` })
    .from(sources)
    .where(and(isNotNull(sources.url), withinReach(sources.domains, ctx.caller)));
}
