import { and, eq, ne } from "drizzle-orm";
import { crawlPages } from "../../../../drizzle/schema/crawls.ts";
import type { Context } from "../../../core/context.ts";
import { readBody, type Validators, withMarkdownHash } from "../../../core/sources/download.ts";
import { drawTurn, interpret } from "../../../core/sources/fetch.ts";
import type { Finding } from "../../../core/sources/observe.ts";
import { sourceNamed } from "../../../core/sources/read.ts";
import type { Source } from "../../../core/sources/source.ts";
import type { Reading } from "../../../core/sources/versions.ts";
import { ExplainedError } from "../../../platform/errors.ts";
import { BadStatus, MAX_REDIRECTS } from "../../../platform/outbound.ts";
import { DAY_MS } from "../../../platform/time.ts";
import { pinOf } from "../ingest/admit.ts";
import { type Extraction, extract } from "../ingest/extract.ts";
import { downloaded, textOf } from "../ingest/material.ts";
import { hasDealtWith, lastIngestOf } from "../ingest/refresh.ts";
import { refFor } from "../ingest/refs.ts";
import { ruleAgainst } from "../ingest/rules.ts";
import type { Vault } from "../vault.ts";
import { isOnSite } from "./addresses.ts";
import { type Answer, ask, isOutage, leavesSite, MAX_PAGE_BYTES } from "./ask.ts";
import { type Crawl, type CrawlPage, pagesIn } from "./crawl.ts";
import { readMarkup, readSitemap, SITEMAP, type Sitemap } from "./markup.ts";
import { directivesIn, type Robots } from "./robots.ts";

const GONE = [404, 410];
/** Some sites do not move a page's lastmod when it changes, or go on listing one that is gone. */
const LASTMOD_TRUSTED_MS = 7 * DAY_MS;

/** A page as it reads now. */
export interface PageText {
  ref: string;
  extraction: Extraction;
  finding: Finding & { reading: Reading };
  validators: Validators;
  /** Why it makes no wiki page. Its source must still hear of the change. */
  rejection?: string;
}

/** What came of one URL. Nothing of it is stored yet. */
export interface Visit {
  outcome:
    | { kind: "text"; text: PageText }
    | { kind: "sitemap"; sitemap: Sitemap }
    | { kind: "unchanged" }
    | { kind: "skipped" | "missing" | "failed"; reason: string };
  /** As it stood before the request, if the URL has one. */
  source?: Source;
  wasAsked: boolean;
  bytes?: number;
  links?: string[];
  /** The URL that takes this one's place. */
  redirect?: string;
  /** The same, unless that turns out to make no page. */
  canonical?: string;
  /** Set where it failed for the site's being down or busy. */
  outage?: ExplainedError;
}

export interface Stop {
  vault: Vault;
  crawl: Crawl;
  robots: Robots;
  page: CrawlPage;
}

const skipped = (reason: string) => ({ kind: "skipped", reason }) as const;

export async function visit(ctx: Context, stop: Stop, signal: AbortSignal): Promise<Visit> {
  const { vault, robots, page } = stop;
  let source: Source | undefined;
  try {
    const ref = await refFor(ctx, vault, { url: page.url, digest: "" });
    const known = page.kind === "sitemap" ? undefined : await sourceNamed(ctx.db, ref);
    if (known?.hasHeaders) {
      return { outcome: skipped("Its source is fetched with headers, which a crawl does not send."), wasAsked: false };
    }
    const isCurrent = known !== undefined && (await isAsLastRead(ctx, stop, known));
    const isAllowed = robots.allows(page.url);
    if (isAllowed && isCurrent && isVouchedFor(page)) {
      return { outcome: { kind: "unchanged" }, links: page.links, wasAsked: false };
    }
    source = known && (await drawTurn(ctx, known.sourceId));
    if (!isAllowed) return { outcome: skipped("robots.txt does not allow it."), source, wasAsked: false };

    const maxBytes = page.kind === "page" ? MAX_PAGE_BYTES : SITEMAP.maxBytes;
    const answer = await ask(ctx, page.url, { maxBytes, validators: isCurrent ? page : undefined, signal });
    const bytes = answer.kind === "body" ? answer.body.bytes.length : 0;
    const judged = await judge(ctx, stop, answer, ref, source).catch((error: unknown) => {
      if (!(error instanceof ExplainedError)) throw error;
      return { outcome: skipped(error.message) };
    });
    return { ...judged, source, bytes, wasAsked: true };
  } catch (error) {
    if (signal.aborted || !(error instanceof ExplainedError)) throw error;
    const isMissing = page.isTracked && error instanceof BadStatus && GONE.includes(error.status);
    const outcome = { kind: isMissing ? "missing" : "failed", reason: error.message } as const;
    return { outcome, source, wasAsked: true, outage: isOutage(error) ? error : undefined };
  }
}

/** Whether the source and the vault still have what this crawl last read, so that only a change need be sent. */
async function isAsLastRead({ db }: Context, { vault, page }: Stop, source: Source): Promise<boolean> {
  if (!page.isTracked || page.sourceHash !== source.hash) return false;
  const last = await lastIngestOf(db, vault, source.ref);
  return last !== undefined && hasDealtWith(db, vault, last, source);
}

/** Whether the sitemap says that it has not changed. A date alone cannot say so of a page that was read on that day. */
function isVouchedFor({ lastmod, readLastmod, readAt }: CrawlPage): boolean {
  if (lastmod === null || lastmod !== readLastmod || readAt === null) return false;
  const wasReadThatDay = !lastmod.includes("T") && Math.abs(Date.parse(readAt) - Date.parse(lastmod)) < 2 * DAY_MS;
  return !wasReadThatDay && Date.now() - Date.parse(readAt) < LASTMOD_TRUSTED_MS;
}

type Judged = Omit<Visit, "wasAsked">;

async function judge(ctx: Context, stop: Stop, answer: Answer, ref: string, source?: Source): Promise<Judged> {
  const { crawl, page } = stop;
  if (answer.kind === "unmodified") return { outcome: { kind: "unchanged" }, links: page.links };
  if (answer.kind === "redirect") return redirected(stop, answer);
  const { body, etag, lastModified } = answer;
  const sitemap = page.kind === "page" ? undefined : await readSitemap(body);
  if (sitemap) return { outcome: { kind: "sitemap", sitemap } };
  if (page.kind === "sitemap") return { outcome: { kind: "failed", reason: "It is not a sitemap." } };

  const material = downloaded(body);
  const markup = material.format === "html" ? await readMarkup(textOf(material), page.url) : undefined;
  const { noindex, nofollow } = directivesIn([answer.robotsTag, ...(markup?.robots ?? [])]);
  const links = nofollow ? [] : (markup?.links.filter((link) => isOnSite(link, crawl.url)) ?? []);
  if (noindex) return { outcome: skipped("It asks not to be indexed."), links };
  const { canonical } = markup ?? {};
  const mayYield = !page.isTracked && page.hops < MAX_REDIRECTS;
  if (mayYield && canonical && canonical !== page.url && isOnSite(canonical, crawl.url)) {
    return { outcome: skipped(`Its canonical URL is ${canonical}.`), canonical, links };
  }

  const extraction = await extract(material);
  const rejection = ruleAgainst(extraction);
  if (rejection && !page.isTracked) return { outcome: skipped(rejection), links };
  const found = source && (await interpret(ctx.db, source, body));
  const reading = await withMarkdownHash(found?.reading ?? (await readBody(body)), page.url);
  const twin = page.isTracked ? undefined : await pageWithText(ctx, crawl, pinOf(reading, extraction));
  if (twin) {
    // A session's id in the query string gives every link of the copy a new address too.
    return { outcome: skipped(`It has the text of ${twin}.`), canonical: twin, links: page.family ? [] : links };
  }
  const text = { ref, extraction, rejection, finding: { ...found, reading }, validators: { etag, lastModified } };
  return { outcome: { kind: "text", text }, links };
}

function redirected({ crawl, page }: Stop, { to, isPermanent }: Answer & { kind: "redirect" }): Judged {
  const kind = page.isTracked && isPermanent && to !== page.url ? "missing" : "skipped";
  if (!isOnSite(to, crawl.url)) return { outcome: { kind, reason: leavesSite(to) } };
  if (page.hops >= MAX_REDIRECTS) return { outcome: { kind: "failed", reason: "It redirects too many times." } };
  return { outcome: { kind, reason: `It redirects to ${to}.` }, redirect: to };
}

async function pageWithText({ db }: Context, crawl: Crawl, textDigest: string): Promise<string | undefined> {
  const { isTracked, status } = crawlPages;
  const [twin] = await db
    .select({ url: crawlPages.url })
    .from(crawlPages)
    .where(and(pagesIn(crawl), eq(crawlPages.textDigest, textDigest), eq(isTracked, true), ne(status, "missing")))
    .limit(1);
  return twin?.url;
}
