import { crawlPages } from "../../../../drizzle/schema/crawls.ts";
import type { Context } from "../../../core/context.ts";
import { NO_VALIDATORS } from "../../../core/sources/download.ts";
import { recordFetch } from "../../../core/sources/fetch.ts";
import { type Observation, readingOf } from "../../../core/sources/observe.ts";
import { putSource } from "../../../core/sources/put.ts";
import { sourceNamed } from "../../../core/sources/read.ts";
import type { Source } from "../../../core/sources/source.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { Refusal } from "../../../platform/errors.ts";
import { pinOf, saveSource } from "../ingest/admit.ts";
import { draftAtOnce, draftRemoval } from "../ingest/finish.ts";
import type { Ingest } from "../ingest/ingest.ts";
import { hasDealtWith, lastIngestOf } from "../ingest/refresh.ts";
import { objection } from "../ingest/refs.ts";
import { recordIngest } from "../ingest/start.ts";
import { type CrawlPage, thePage } from "./crawl.ts";
import type { PageText, Stop, Visit } from "./visit.ts";

/** Tells a page's source what it says, and drafts it if the vault lacks that. Hold the tenant's and vault's locks. */
export async function keepText(ctx: Context, tx: Sql, stop: Stop, visit: Visit, text: PageText): Promise<Observation> {
  const { extraction, finding, validators, rejection = null } = text;
  const observation = await track(ctx, tx, stop, text, visit.source);
  const status = rejection ? "skipped" : await draft(ctx, tx, stop, text, observation.source);
  const textDigest = pinOf(finding.reading, extraction);
  const awaitsFacts = stop.page.awaitsFacts || textDigest !== stop.page.textDigest;
  await settle(tx, stop.page, {
    ...{ status, reason: rejection, isTracked: true, links: visit.links, ...validators, ...readNow(stop.page) },
    ...{ sourceHash: finding.reading.hash, textDigest, awaitsFacts },
  });
  return observation;
}

/** Stores a visit that brought no text. A source shows why it was not read, and has not changed. */
export async function keepOutcome(ctx: Context, tx: Sql, { page }: Stop, visit: Visit): Promise<void> {
  const { outcome, source, wasAsked, canonical = null } = visit;
  if (outcome.kind === "sitemap") return settle(tx, page, { kind: "sitemap", status: "unchanged" });
  if (outcome.kind === "unchanged") {
    if (source) await recordFetch(ctx, tx, { source, finding: {}, validators: source });
    return settle(tx, page, { status: "unchanged", ...(wasAsked && readNow(page)) });
  }
  if (outcome.kind === "text") return;
  const { kind: status, reason } = outcome;
  if (source && page.isTracked) await recordFetch(ctx, tx, { source, error: reason, retryAfterSeconds: 0 });
  await settle(tx, page, { status, reason, canonical });
}

/**
 * A page that is gone says nothing, so its source's new version is empty. That holds the corrections that cite it, and
 * lets them go if the page comes back as it was.
 */
export async function keepGone(ctx: Context, tx: Sql, stop: Stop, source?: Source): Promise<Observation | undefined> {
  const { vault, page } = stop;
  await settle(tx, page, { status: "gone", isTracked: false });
  if (!source) return undefined;
  const reading = readingOf("");
  const finding = { reading, isOfMainText: source.mainText };
  const observation = await recordFetch(ctx, tx, { source, finding, validators: NO_VALIDATORS });
  if (!observation) throw overtaken();
  const { ref } = observation.source;
  const title = (await lastIngestOf(tx, vault, ref))?.title ?? page.url;
  const ingest = await record(ctx, tx, stop, { origin: "refresh", ref, title, hash: reading.hash });
  await draftRemoval(ctx, tx, vault, ingest, `${page.url} is gone. ${page.reason}`);
  return observation;
}

async function track(ctx: Context, tx: Sql, stop: Stop, text: PageText, source?: Source): Promise<Observation> {
  const { ref, finding, validators } = text;
  const { url } = stop.page;
  const known = await sourceNamed(tx, ref);
  const refusal = objection(ctx, known, url, null);
  if (refusal) throw refusal;
  const request = { ref, url, domains: stop.vault.domains ?? undefined, isCrawled: true };
  const observation = known
    ? source && (await recordFetch(ctx, tx, { source, finding, validators }))
    : (await putSource(ctx, tx, request, finding)).observation;
  if (observation) return observation;
  throw overtaken();
}

/** The step is dropped, and its job takes it again. */
const overtaken = () => new Refusal("unavailable", "A source was changed while its page was being read.");

async function draft(ctx: Context, tx: Sql, stop: Stop, text: PageText, source: Source): Promise<CrawlPage["status"]> {
  const { ref, extraction, finding } = text;
  const last = await lastIngestOf(tx, stop.vault, ref);
  if (last && (await hasDealtWith(tx, stop.vault, last, source))) return "unchanged";
  const started = await record(ctx, tx, stop, { origin: last ? "refresh" : "ingest", ref });
  const ingest = await saveSource(ctx, tx, started, { extraction, reading: finding.reading, isUnchanged: false });
  await draftAtOnce(ctx, tx, stop.vault, ingest);
  return last ? "changed" : "new";
}

function record(ctx: Context, tx: Sql, { crawl, page }: Stop, own: Pick<Ingest, "origin" | "ref"> & Partial<Ingest>) {
  const { vaultId, crawlId, domains } = crawl;
  return recordIngest(tx, ctx.caller, { ...own, vaultId, crawlId, domains, url: page.url });
}

const readNow = ({ lastmod }: CrawlPage) => ({ readAt: new Date().toISOString(), readLastmod: lastmod });

async function settle(tx: Sql, page: CrawlPage, fields: Partial<CrawlPage>): Promise<void> {
  await tx.update(crawlPages).set(fields).where(thePage(page));
}
