import { and, between, gt, isNull, lte, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { dailyOutcomes, OUTCOME_KINDS, outcomes } from "../../../../../drizzle/schema/outcomes.ts";
import { trafficTexts } from "../../../../../drizzle/schema/traffic.ts";
import type { Context } from "../../../../core/context.ts";
import { domainName } from "../../../../core/domains.ts";
import { type Outcome, writeOutcomes } from "../../../../core/outcomes/write.ts";
import { subject } from "../../../../core/subjects.ts";
import { MAX_STORED_QUERY, readableTexts, storeTexts } from "../../../../core/traffic/texts.ts";
import { batches } from "../../../../platform/database/bulk.ts";
import type { Sql } from "../../../../platform/database/database.ts";
import { parsed } from "../../../../platform/files/findings.ts";
import { paced } from "../../../../platform/pace.ts";
import { examinedText, optional, requiredText } from "../../../../platform/text.ts";
import { correctionId } from "../../fields.ts";
import { pastMoment } from "./moment.ts";

/** MemoSprout's name for each kind. It has none for `empty` and `pass`, so those two are ours. */
const TYPES = {
  serve: "context_served",
  miss: "context_missed",
  empty: "context_empty",
  block: "block_triggered",
  pass: "check_passed",
  approval: "correction_approved",
  deprecation: "correction_deprecated",
} as const satisfies Record<Outcome["kind"], string>;

/** MemoSprout stamps each correction of one request separately, a moment apart. */
const ONE_REQUEST_MS = 50;
const MAX_RANK = 10_000;
const PAGE_SIZE = 1000;

/** MemoSprout's five fields, then Errata's. */
const outcomeItem = z.object({
  type: z.enum(Object.values(TYPES)),
  correctionId: optional(correctionId),
  domain: optional(domainName),
  query: optional(
    z
      .string()
      .overwrite((query) => query.slice(0, MAX_STORED_QUERY))
      .pipe(examinedText(MAX_STORED_QUERY)),
  ),
  timestamp: pastMoment,
  app: optional(requiredText(200)),
  rank: optional(z.int().min(0).max(MAX_RANK)),
  requestId: optional(z.guid()),
  latencyMs: optional(z.number().min(0).max(1e9).overwrite(Math.fround)),
  subject: optional(subject),
});

type OutcomeItem = z.output<typeof outcomeItem>;

export type PastOutcome = Outcome & { query: string | null };

const QUERY_KINDS: readonly Outcome["kind"][] = ["serve", "miss", "empty"];

const KINDS = Object.fromEntries(OUTCOME_KINDS.map((kind) => [TYPES[kind], kind])) as Record<
  OutcomeItem["type"],
  Outcome["kind"]
>;

/** `earlier` holds the folder's outcomes so far. One that names no domain gets an empty one. */
export function readOutcome(value: unknown, earlier: readonly PastOutcome[]): PastOutcome {
  const item = parsed(outcomeItem, value);
  const outcome = {
    kind: KINDS[item.type],
    occurredAt: item.timestamp,
    app: item.app ?? "memosprout",
    domain: item.domain ?? "",
    correctionId: item.correctionId ?? null,
    query: item.query ?? null,
    requestId: item.requestId ?? null,
    latencyMs: item.latencyMs ?? null,
    subject: item.subject ?? null,
  };
  return { ...outcome, rank: item.rank ?? rankAfter(earlier, outcome) };
}

/** Finds where an outcome stands among those of its request, so that a query counts once however much it found. */
function rankAfter(earlier: readonly PastOutcome[], outcome: Omit<PastOutcome, "rank">): number {
  const last = earlier.at(-1);
  if (!last || last.kind !== outcome.kind || last.query !== outcome.query || last.rank >= MAX_RANK) return 0;
  const isSoonAfter = Math.abs(Date.parse(outcome.occurredAt) - Date.parse(last.occurredAt)) <= ONE_REQUEST_MS;
  const startsOver = [last, earlier.at(-1 - last.rank)].some((other) => other?.correctionId === outcome.correctionId);
  return (outcome.kind === "serve" || outcome.kind === "block") && isSoonAfter && !startsOver ? last.rank + 1 : 0;
}

/** Outcomes have no ids. Of those that look alike, only the ones beyond what is stored are new. Returns how many. */
export async function importOutcomes(tx: Sql, given: readonly PastOutcome[]): Promise<number> {
  const { occurredAt, kind, correctionId, domain } = outcomes;
  const stored = new Map<string, number>();
  const seen = new Set<string>();
  for (const batch of batches(given)) {
    const times = batch.map((outcome) => outcome.occurredAt).filter((time) => !seen.has(time));
    for (const time of times) seen.add(time);
    const found = await tx
      .select({ occurredAt, kind, correctionId, domain })
      .from(outcomes)
      .where(sql`${occurredAt} = any(${sql.param(times)}::text[]::timestamptz[])`);
    for (const look of found.map(lookOf)) stored.set(look, (stored.get(look) ?? 0) + 1);
  }

  const pruned = await prunedDays(tx, given);
  const fresh: PastOutcome[] = [];
  for await (const outcome of paced(given)) {
    if (pruned.has(JSON.stringify([outcome.occurredAt.slice(0, 10), outcome.app, outcome.domain]))) continue;
    const alike = stored.get(lookOf(outcome));
    if (alike) stored.set(lookOf(outcome), alike - 1);
    else fresh.push(outcome);
  }
  await writeOutcomes(tx, fresh);
  const asked = fresh.filter(({ kind, rank, query }) => QUERY_KINDS.includes(kind) && rank === 0 && query?.trim());
  await storeTexts(
    tx,
    asked.map((outcome) => ({ ...outcome, keyDomains: null, attributes: null, answer: null, partial: false })),
  );
  return fresh.length;
}

/** The days, by app and domain, of which only totals are left. Their outcomes would be counted a second time. */
async function prunedDays(tx: Sql, given: readonly Outcome[]): Promise<Set<string>> {
  const { day, app, domain } = dailyOutcomes;
  const days = [...new Set(given.map((outcome) => outcome.occurredAt.slice(0, 10)))];
  const starts = sql`${day}::timestamp at time zone 'UTC'`;
  const isKept = sql`exists (
    select from ${outcomes} where ${outcomes.app} = ${app} and ${outcomes.domain} = ${domain}
      and ${outcomes.occurredAt} >= ${starts} and ${outcomes.occurredAt} < ${starts} + interval '24 hours')`;
  const rows = await tx
    .selectDistinct({ day, app, domain })
    .from(dailyOutcomes)
    .where(sql`${day} = any(${sql.param(days)}::text[]::date[]) and not ${isKept}`);
  return new Set(rows.map((row) => JSON.stringify([row.day, row.app, row.domain])));
}

function lookOf(outcome: Pick<Outcome, "occurredAt" | "kind" | "correctionId" | "domain">): string {
  return `${outcome.occurredAt} ${outcome.kind} ${outcome.correctionId ?? outcome.domain}`;
}

/** Pages of outcomes, oldest first. A page ends with a whole instant, since nothing else orders its rows. */
export async function* exportOutcomes(ctx: Context, wanted: SQL | undefined): AsyncGenerator<OutcomeItem[]> {
  await ctx.outcomes.flush(ctx.tenant.tenantId);
  const { occurredAt } = outcomes;
  let from: string | undefined;
  do {
    const rest = and(wanted, from ? gt(occurredAt, from) : undefined);
    const [last] = await ctx.db
      .select({ occurredAt })
      .from(outcomes)
      .where(rest)
      .orderBy(occurredAt)
      .offset(PAGE_SIZE)
      .limit(1);
    const page = await ctx.db
      .select()
      .from(outcomes)
      .where(and(rest, last && lte(occurredAt, last.occurredAt)))
      .orderBy(occurredAt, outcomes.requestId, outcomes.rank);
    yield (await withQueries(ctx, page)).map(itemOf);
    from = last?.occurredAt;
  } while (from);
}

/** Gives each request's first outcome its query, if that is still kept. */
async function withQueries(ctx: Context, page: readonly Outcome[]): Promise<PastOutcome[]> {
  const [first, last] = [page[0], page.at(-1)];
  if (!first || !last) return [];
  const texts = await ctx.db
    .select()
    .from(trafficTexts)
    .where(
      and(
        between(trafficTexts.occurredAt, first.occurredAt, last.occurredAt),
        isNull(trafficTexts.answer),
        readableTexts(ctx),
      ),
    );
  // Imported outcomes have no request id. A serve that named no domain is filed under its correction's.
  const requestOf = (row: Pick<Outcome, "occurredAt" | "kind" | "requestId" | "app" | "domain">) =>
    JSON.stringify([row.occurredAt, row.kind, row.requestId ?? [row.app, row.domain]]);
  const queries = new Map<string, (string | null)[]>();
  for (const text of texts) {
    const alike = queries.get(requestOf(text));
    if (alike) alike.push(text.query);
    else queries.set(requestOf(text), [text.query]);
  }
  return page.map((outcome) => ({
    ...outcome,
    query: outcome.rank === 0 ? (queries.get(requestOf(outcome))?.pop() ?? null) : null,
  }));
}

function itemOf(outcome: PastOutcome): OutcomeItem {
  return {
    type: TYPES[outcome.kind],
    correctionId: outcome.correctionId ?? undefined,
    domain: outcome.domain || undefined,
    query: outcome.query ?? undefined,
    timestamp: outcome.occurredAt,
    app: outcome.app,
    rank: outcome.rank,
    requestId: outcome.requestId ?? undefined,
    latencyMs: outcome.latencyMs ?? undefined,
    subject: outcome.subject ?? undefined,
  };
}
