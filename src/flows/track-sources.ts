import { eq } from "drizzle-orm";
import pLimit from "p-limit";
import { sources } from "../../drizzle/schema/sources.ts";
import { enqueue } from "../core/jobs/outbox.ts";
import { changesHash, type Fetched, fetchSource, recordFetch } from "../core/sources/fetch.ts";
import type { Observation } from "../core/sources/observe.ts";
import { pushedIn, putSource, type SourceRequest } from "../core/sources/put.ts";
import { sourceNamed, urlSources } from "../core/sources/read.ts";
import type { Source } from "../core/sources/source.ts";
import { pruneVersions } from "../core/sources/versions.ts";
import { holdOffDeletion } from "../core/tenants/hold.ts";
import { type ChangeSet, changeCorrections } from "../memory/corrections/lifecycle/change-set.ts";
import { sweepDates } from "../memory/corrections/lifecycle/sweep.ts";
import { followPushedSources, followSource, isInStep } from "../memory/corrections/sources/follow.ts";
import { type Untouched, untouchedBy } from "../memory/corrections/sources/untouched.ts";
import { revisit } from "../memory/wiki/crawl/revisit.ts";
import { refreshStale } from "../memory/wiki/ingest/refresh.ts";
import type { FullContext } from "./runtime.ts";

const FETCHES_AT_ONCE = 8;
/** Someone is waiting for a refresh. The sources that it has not reached by then are left to the workers. */
const REFRESH_BUDGET_MS = 15_000;

/** Each memory's reaction to a source, in the transaction that recorded it. Returns how many corrections it held. */
export async function react(changes: ChangeSet, observation: Observation, untouched: Untouched): Promise<number> {
  const { source } = observation;
  const { held, hashesNeeded } = await followSource(changes, observation, untouched);
  const stale = await refreshStale(changes.tx, eq(sources.sourceId, source.sourceId));
  await pruneVersions(changes.tx, source, [...new Set([...hashesNeeded, ...stale.map((page) => page.citedHash)])]);
  return held;
}

export async function trackSource(ctx: FullContext, request: SourceRequest): Promise<{ source: Source; held: number }> {
  const untouched = await untouchedBy(ctx, await sourceNamed(ctx.db, request.ref), pushedIn(request));
  return changeCorrections(ctx, async (changes) => {
    const { source, observation } = await putSource(ctx, changes.tx, request);
    return { source, held: observation ? await react(changes, observation, untouched) : 0 };
  });
}

/** Fetches a URL source, with no transaction open meanwhile. Returns how many things it held. */
export async function sweepSource(ctx: FullContext, sourceId: string, signal?: AbortSignal): Promise<number> {
  const fetched = await fetchSource(ctx, sourceId, signal);
  return fetched ? record(ctx, fetched) : 0;
}

async function record(ctx: FullContext, fetched: Fetched): Promise<number> {
  if (await recordIfNoNews(ctx, fetched)) return 0;
  const untouched = await untouchedBy(ctx, fetched.source, "finding" in fetched ? fetched.finding.reading : undefined);
  return changeCorrections(ctx, async (changes) => {
    const observation = await recordFetch(ctx, changes.tx, fetched);
    return observation ? react(changes, observation, untouched) : 0;
  });
}

/** Most fetches find nothing new, and must not send every replica to look for changes. False if this one has news. */
function recordIfNoNews(ctx: FullContext, fetched: Fetched): Promise<boolean> {
  return ctx.transaction(async (tx) => {
    await holdOffDeletion(tx);
    if (await changesHash(tx, fetched)) return false;
    if ("finding" in fetched && !(await isInStep(tx, ctx.caller, fetched.source))) return false;
    await recordFetch(ctx, tx, fetched);
    return true;
  });
}

/** Does now what the sweeps would do later. `checked` counts the corrections that were active at the start. */
export async function refreshStaleness(ctx: FullContext): Promise<{ checked: number; stale: number }> {
  const { checked, stale: expired } = await sweepDates(ctx);
  const deadline = AbortSignal.timeout(REFRESH_BUDGET_MS);
  const unreached: string[] = [];
  const sweepInTime = async (sourceId: string) => {
    if (!deadline.aborted) return sweepSource(ctx, sourceId);
    unreached.push(sourceId);
    return 0;
  };
  const all = await urlSources(ctx);
  const crawled = all.filter(({ intervalSeconds }) => !intervalSeconds);
  const revisitSite = async (site: string) => {
    const pages = crawled.filter(({ url }) => url.startsWith(`${site}/`));
    let held = 0;
    for await (const fetched of revisit(ctx, site, pages, deadline)) held += await record(ctx, fetched);
    return held;
  };
  const limit = pLimit(FETCHES_AT_ONCE);
  const held = await Promise.all([
    ...all.flatMap(({ sourceId, intervalSeconds }) => (intervalSeconds ? limit(sweepInTime, sourceId) : [])),
    ...[...new Set(crawled.map(({ url }) => new URL(url).origin))].map((site) => limit(revisitSite, site)),
  ]);
  const mismatched = await changeCorrections(ctx, async (changes) => {
    await enqueue(changes.tx, "fetch-source", unreached);
    return followPushedSources(changes);
  });
  return { checked, stale: held.reduce((sum, count) => sum + count, expired + mismatched) };
}
