import { crawls } from "../../drizzle/schema/crawls.ts";
import { SYSTEM } from "../core/context.ts";
import { drawTurn } from "../core/sources/fetch.ts";
import { sourceNamed } from "../core/sources/read.ts";
import { type ChangeSet, changeCorrections } from "../memory/corrections/lifecycle/change-set.ts";
import { ALL_TOUCHED, untouchedBy } from "../memory/corrections/sources/untouched.ts";
import { askForRobots, isOutage } from "../memory/wiki/crawl/ask.ts";
import { type Crawl, identified, lockRunning } from "../memory/wiki/crawl/crawl.ts";
import { nextPage, queueLeads } from "../memory/wiki/crawl/frontier.ts";
import { keepGone, keepOutcome, keepText } from "../memory/wiki/crawl/keep.ts";
import { paceAfter } from "../memory/wiki/crawl/pace.ts";
import { needsRobots, robotsOf } from "../memory/wiki/crawl/robots.ts";
import {
  beginDueRound,
  endRound,
  hasReadAny,
  requeueUnreplaced,
  turnOn,
  whileRunning,
} from "../memory/wiki/crawl/rounds.ts";
import { type PageText, type Stop, type Visit, visit } from "../memory/wiki/crawl/visit.ts";
import { refFor } from "../memory/wiki/ingest/refs.ts";
import { findVault, lockVault } from "../memory/wiki/vault.ts";
import type { Sql } from "../platform/database/database.ts";
import { ExplainedError, Refusal } from "../platform/errors.ts";
import { proposeFromNextPage } from "./crawl-facts.ts";
import type { FullContext } from "./runtime.ts";
import { react } from "./track-sources.ts";

/** After this long the job goes to the back of the queue, so that other tenants' jobs get its worker. */
const TURN_MS = 1000;
const MAX_ROUND_BYTES = 2 ** 30;

/**
 * Takes a tenant's crawls of one host some steps further, and saves each step whole or not at all. Returns the seconds
 * until the next turn, or undefined if no crawl is running.
 */
export async function advanceCrawls(
  system: FullContext,
  host: string,
  { signal, isLastAttempt }: { signal: AbortSignal; isLastAttempt: boolean },
): Promise<number | undefined> {
  const turnEnds = performance.now() + TURN_MS;
  do {
    const { crawl, waitSeconds } = await turnOn(system.db, host);
    if (!crawl) return (await beginDueRound(system, host)) ? 0 : undefined;
    if (waitSeconds > 0) return waitSeconds;
    const ctx = { ...system, caller: { ...SYSTEM, app: crawl.app, domains: crawl.domains } };
    try {
      await takeStep(ctx, crawl, signal);
    } catch (error) {
      if (signal.aborted || !isLastAttempt) throw error;
      ctx.log.error({ error }, "a crawl failed");
      const reason = error instanceof ExplainedError ? error.message : "Errata failed. Its log has the details.";
      await whileRunning(ctx, crawl, (tx, now) => endRound(tx, now, "failed", reason));
      return 0;
    }
  } while (performance.now() < turnEnds && !signal.aborted);
  return 0;
}

async function takeStep(ctx: FullContext, crawl: Crawl, signal: AbortSignal): Promise<void> {
  if (needsRobots(crawl)) return readRobots(ctx, crawl, signal);
  const around = { crawl, vault: await findVault(ctx.db, ctx.caller, crawl.vaultId), robots: robotsOf(crawl) };
  const waiting = await nextPage(ctx.db, crawl, "waiting");
  if (waiting) return crawlPage(ctx, { ...around, page: waiting }, signal);

  const isUp = await hasReadAny(ctx.db, crawl);
  const missing = isUp && (await nextPage(ctx.db, crawl, "missing"));
  if (missing) return takeAsGone(ctx, { ...around, page: missing });
  if (await proposeFromNextPage(ctx, around.vault, crawl, signal)) return;
  await whileRunning(ctx, crawl, async (tx, now) => {
    if (await requeueUnreplaced(tx, now)) return;
    await (isUp ? endRound(tx, now, "done") : endRound(tx, now, "failed", "No page of the site could be taken."));
  });
}

async function readRobots(ctx: FullContext, crawl: Crawl, signal: AbortSignal): Promise<void> {
  const answer = await askForRobots(ctx, crawl.url, signal).catch((error: unknown) => {
    if (signal.aborted || !(error instanceof ExplainedError)) throw error;
    return { refusal: `robots.txt could not be read. ${error.message}`, outage: isOutage(error) ? error : undefined };
  });
  await whileRunning(ctx, crawl, async (tx, now) => {
    const read = "robots" in answer ? { ...answer, robotsReadAt: new Date().toISOString() } : undefined;
    const outage = "outage" in answer ? answer.outage : undefined;
    const { next, ...pace } = paceAfter(now, robotsOf({ ...now, ...read }).delaySeconds, outage);
    await tx
      .update(crawls)
      .set({ ...read, ...pace })
      .where(identified(now));
    if ("refusal" in answer && next !== "try again") await endRound(tx, now, "failed", answer.refusal);
  });
}

async function crawlPage(ctx: FullContext, stop: Stop, signal: AbortSignal): Promise<void> {
  let visited = await visit(ctx, stop, signal);
  if (visited.outcome.kind === "text") {
    try {
      return await takeText(ctx, stop, visited, visited.outcome.text);
    } catch (error) {
      // One page that the vault cannot take must not stop the others.
      if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
      visited = { ...visited, outcome: { kind: "failed", reason: error.message } };
    }
  }
  await whileRunning(ctx, stop.crawl, (tx, crawl) =>
    saveVisit(tx, { ...stop, crawl }, visited, () => keepOutcome(ctx, tx, stop, visited)),
  );
}

async function takeText(ctx: FullContext, stop: Stop, visited: Visit, text: PageText): Promise<void> {
  const untouched = await untouchedBy(ctx, visited.source, text.finding.reading);
  await changeMemories(ctx, stop, (changes, locked) =>
    saveVisit(changes.tx, locked, visited, async () => {
      await react(changes, await keepText(ctx, changes.tx, locked, visited, text), untouched);
    }),
  );
}

async function takeAsGone(ctx: FullContext, stop: Stop): Promise<void> {
  const known = await sourceNamed(ctx.db, await refFor(ctx, stop.vault, { url: stop.page.url, digest: "" }));
  const source = known && (await drawTurn(ctx, known.sourceId));
  await changeMemories(ctx, stop, async (changes, locked) => {
    const observation = await keepGone(ctx, changes.tx, locked, source);
    if (observation) await react(changes, observation, ALL_TOUCHED);
  });
}

function changeMemories(ctx: FullContext, stop: Stop, work: (changes: ChangeSet, locked: Stop) => Promise<void>) {
  return changeCorrections(ctx, async (changes) => {
    const vault = await lockVault(changes.tx, ctx.caller, stop.crawl.vaultId);
    const crawl = await lockRunning(changes.tx, stop.crawl);
    if (crawl) await work(changes, { ...stop, vault, crawl });
  });
}

/** Saves what a visit means for the crawl as a whole, and has `keep` save the page unless it is to be tried again. */
async function saveVisit(tx: Sql, stop: Stop, visited: Visit, keep: () => Promise<void>): Promise<void> {
  const { crawl, robots, page } = stop;
  const { outcome, wasAsked, outage } = visited;
  const { next, ...pace } = paceAfter(crawl, robots.delaySeconds, outage);
  const bytes = crawl.bytes + (visited.bytes ?? 0);
  const leads = next === "go on" && (await queueLeads(tx, stop, visited));
  await tx
    .update(crawls)
    .set({ ...(wasAsked && pace), ...leads, bytes })
    .where(identified(crawl));
  if (next === "try again") return;
  await keep();

  const reason = "reason" in outcome && outcome.reason;
  const leadsNowhere = page.kind === "start" && !visited.links && !visited.redirect;
  const failure =
    (reason && leadsNowhere && `${page.url} could not be read. ${reason}`) ||
    (next === "give up" && `The site is down. ${reason}`) ||
    (bytes > MAX_ROUND_BYTES && "The site has more than 1 GB of pages. Crawl a part of it, with `under`.");
  if (failure) await endRound(tx, crawl, "failed", failure);
}
