import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../../../core/context.ts";
import { drawTurn, type Fetched, interpret } from "../../../core/sources/fetch.ts";
import { ExplainedError } from "../../../platform/errors.ts";
import { ask, askForRobots, isOutage, MAX_PAGE_BYTES } from "./ask.ts";
import { robotsOf } from "./robots.ts";
import { turnOn } from "./rounds.ts";

interface Crawled {
  sourceId: string;
  url: string;
}

/**
 * Fetches crawled sources of one site between its rounds, as politely as a round does, until `signal` ends it. A page
 * that is closed to robots or redirects, and all that is left when the site is down or busy, waits for its crawl.
 */
export async function* revisit(ctx: Context, site: string, pages: readonly Crawled[], signal: AbortSignal) {
  if ((await turnOn(ctx.db, new URL(site).host)).waitSeconds > 0) return;
  try {
    const answer = await askForRobots(ctx, site, signal);
    if ("refusal" in answer) return;
    const robots = robotsOf({ url: site, ...answer });
    for (const page of pages.filter(({ url }) => robots.allows(url))) {
      await sleep(robots.delaySeconds * 1000, undefined, { signal });
      const fetched = await fetchPage(ctx, page, signal);
      if (fetched) yield fetched;
    }
  } catch (error) {
    if (!signal.aborted && !(error instanceof ExplainedError)) throw error;
  }
}

async function fetchPage(ctx: Context, { sourceId, url }: Crawled, signal: AbortSignal): Promise<Fetched | undefined> {
  const source = await drawTurn(ctx, sourceId);
  if (source?.url !== url) return undefined;
  try {
    const answer = await ask(ctx, url, { maxBytes: MAX_PAGE_BYTES, validators: source, signal });
    if (answer.kind === "redirect") return undefined;
    if (answer.kind === "unmodified") return { source, finding: {}, validators: source };
    const { body, etag, lastModified } = answer;
    return { source, finding: await interpret(ctx.db, source, body), validators: { etag, lastModified } };
  } catch (error) {
    if (signal.aborted || !(error instanceof ExplainedError) || isOutage(error)) throw error;
    return { source, error: error.message, retryAfterSeconds: 0 };
  }
}
