import { z } from "zod";
import { searchesByMeaning } from "../../../core/embeddings/space.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import type { StoredText } from "../../../core/traffic/texts.ts";
import { paced } from "../../../platform/pace.ts";
import { readConversation } from "../../../text/conversation.ts";
import { read, wordsOf } from "../../../text/statements.ts";
import { isStrong, type Span, termsOf } from "../../../text/token.ts";
import { isNarrower } from "../audience.ts";
import { judgeAgainst, judgeAnswer } from "../check/judge-answer.ts";
import { check } from "../check/pipeline.ts";
import { inherit } from "../claim/supersession.ts";
import { type CorrectionsContext, supposing } from "../context.ts";
import { type Correction, hasExpired } from "../correction.ts";
import type { CorrectionIndex } from "../index/correction-index.ts";
import type { Meeting, Precedence } from "../lifecycle/precedence.ts";
import { getCorrection } from "../read.ts";
import { claimText } from "../retrieve/collection.ts";
import { findCorrections } from "../retrieve/find.ts";
import { contendersFor } from "../retrieve/search.ts";
import { DEFAULT_LIMIT } from "../retrieve/serve.ts";
import { meetingsOnApproval, rivalRecord, toRivalRecord } from "../review.ts";
import { asOverride } from "../standing.ts";
import { Overlay } from "./overlay.ts";
import { hasUnseenTraffic, scopeOf, trafficReaching } from "./replay.ts";

/** A reviewer is waiting. The words get this long for all the traffic, and then the models for the likeliest of it. */
const BUDGET_MS = { words: 3000, models: 8000 };
/** Distinct texts of this length in all are remembered, which bounds a replay's memory. */
const MOST_CHARACTERS = 20_000_000;
/** A remote embedding model is paid for each. */
const MOST_READ = 500;
const EXAMPLES_PER_KIND = 10;

const example = z.object({
  kind: z.enum(["serve", "block"]),
  query: z.string().nullable(),
  answer: z.string().nullable().describe("Null for a query."),
  span: z.object({ start: z.int(), end: z.int() }).nullable().describe("What it would have blocked, in `answer`."),
  count: z.int().describe("How often this very text came."),
  app: z.string().describe("The last to send it."),
  lastSeenAt: z.iso.datetime(),
  outcome: z.string().describe("How that request ended: serve, miss, empty, block or pass."),
});

export const impactReply = z.object({
  wouldServe: z.int().describe("Replayed queries that it would have been served for."),
  wouldBlock: z.int().describe("Replayed checks that it would have blocked."),
  examples: z.array(example).describe("The 10 most frequent of each kind, blocks first."),
  conflicts: z
    .array(rivalRecord.extend({ wouldReplace: z.boolean() }))
    .describe("The corrections in service that are about the same thing."),
  replayed: z.object({
    queries: z.int(),
    answers: z.int(),
    since: z.iso.datetime().nullable().describe("The time of the oldest."),
    complete: z.boolean().describe("False: some of the traffic was not replayed, so the true counts may be higher."),
    textRetentionDays: z.int(),
  }),
});

/** One distinct text, and what would have become of it. */
interface Trial {
  newest: StoredText;
  /** The requests that brought it. */
  requests: string[];
  isHit: boolean;
  span?: Span | undefined;
  /** How many of the correction's words it has. The models read those with the most first. */
  closeness: number;
}

/** The tenant's corrections as they would be after an approval. */
interface Prospect {
  approved: Correction;
  ctx: CorrectionsContext;
}

/** Replays recent traffic as if a correction had been approved before it. Nothing is changed or recorded. */
export async function impactOf(ctx: CorrectionsContext, id: string): Promise<z.infer<typeof impactReply>> {
  const correction = await getCorrection(ctx, id);
  await ctx.outcomes.flush(ctx.tenant.tenantId);
  const live = await ctx.indexes.current(ctx);
  const now = new Date().toISOString();
  const isServing = correction.status === "active" && !hasExpired(correction, now);
  const meetings = meetingsOnApproval(live, correction, now);
  const conflicts = meetings.map((meeting) => ({
    ...toRivalRecord(meeting),
    wouldReplace: !isServing && meeting.precedence === "replaces",
  }));
  const prospect = prospectOf(ctx, live, correction, meetings);
  const { approved } = prospect;

  const { trials, since, complete } = await replayByWords(prospect);
  const settled = await replayByMeaning(prospect, trials);
  const queries = trials.filter(({ newest }) => newest.answer === null);
  const answers = trials.filter(({ newest }) => newest.answer !== null);
  const [served, blocked] = [queries.filter(({ isHit }) => isHit), answers.filter(({ isHit }) => isHit)];
  const isWhole =
    trials.every(({ isHit, newest }) => isHit || !newest.partial) && !(await hasUnseenTraffic(ctx, approved.domain));
  const { textRetentionDays } = settingsOf(ctx.tenant);
  return {
    wouldServe: total(served),
    wouldBlock: total(blocked),
    examples: [...examplesOf("block", blocked), ...examplesOf("serve", served)],
    conflicts,
    replayed: {
      queries: total(queries),
      answers: total(answers),
      since,
      complete: complete && settled && isWhole,
      textRetentionDays,
    },
  };
}

/** Dates are set aside, since the traffic is past and the question is what the correction does while it is in force. */
function prospectOf(
  ctx: CorrectionsContext,
  live: CorrectionIndex<Correction>,
  correction: Correction,
  meetings: readonly Meeting[],
): Prospect {
  const rivalsThat = (...wanted: Precedence[]) =>
    meetings.filter(({ precedence }) => wanted.includes(precedence)).map(({ rival }) => rival);
  const outranked = rivalsThat("replaces", "overrides");
  const narrower = rivalsThat("yields").filter(({ audience }) => isNarrower(audience, correction.audience));
  const approved: Correction = {
    ...correction,
    status: "active",
    effectiveAt: null,
    expiresAt: null,
    inheritedWrong: inherit(correction, outranked),
    overriddenBy: narrower.map(asOverride),
  };
  const setAside = new Set(
    [correction, ...rivalsThat("replaces", "overrides", "yields")].map(({ correctionId }) => correctionId),
  );
  for (const { correctionId } of narrower) setAside.delete(correctionId);
  const index = new Overlay(live, ({ correctionId }) => !setAside.has(correctionId));
  index.add(approved);
  for (const wider of outranked.filter(({ audience }) => isNarrower(correction.audience, audience))) {
    index.add({ ...wider, overriddenBy: [...wider.overriddenBy, asOverride(approved)] });
  }
  return { approved, ctx: supposing(ctx, index, { corrections: [approved] }) };
}

async function replayByWords({ ctx, approved }: Prospect) {
  const index = await ctx.indexes.current(ctx);
  const own = termsOf(wordsOf(read(claimText(approved))).filter(isStrong));
  const isIt = ({ correction }: { correction: Correction }) => correction === approved;
  async function tried(text: StoredText): Promise<Trial> {
    const [asked, words] = [{ query: text.query ?? undefined }, { index, scope: scopeOf(text) }];
    const shared = termsOf(
      wordsOf(read(`${text.query ?? ""}\n${text.answer ?? ""}`)).filter(({ term }) => own.has(term)),
    );
    const trial = { newest: text, requests: [], closeness: shared.size };
    if (text.answer === null && approved.always) return { ...trial, isHit: words.scope.accepts(approved) };
    if (text.answer === null)
      return { ...trial, isHit: (await contendersFor(words, readConversation(asked), DEFAULT_LIMIT)).some(isIt) };
    const block = (await check(words, { ...asked, answer: text.answer })).blocks.find(isIt);
    return { ...trial, isHit: block !== undefined, span: block?.span };
  }

  const deadline = performance.now() + BUDGET_MS.words;
  const trials = new Map<string, Trial>();
  let characters = 0;
  let since: string | null = null;
  for await (const page of trafficReaching(ctx, approved.domain)) {
    for await (const text of paced(page)) {
      // However busy the process is, some of the traffic is replayed.
      const isSpent = performance.now() > deadline || characters > MOST_CHARACTERS;
      if (isSpent && since) return { trials: [...trials.values()], since, complete: false };
      const key = JSON.stringify([
        text.domain,
        text.keyDomains,
        text.attributes,
        text.query,
        text.answer,
        text.partial,
      ]);
      const trial = trials.get(key) ?? (await tried(text));
      if (trial.requests.push(text.requestId ?? String(text.textId)) === 1) characters += key.length;
      trials.set(key, trial);
      since = text.occurredAt;
    }
  }
  return { trials: [...trials.values()], since, complete: true };
}

/** Gives each trial the verdict of `/context` or `/check`, for as long as there is time. False if some were left. */
async function replayByMeaning({ ctx, approved }: Prospect, trials: readonly Trial[]): Promise<boolean> {
  const signal = AbortSignal.timeout(BUDGET_MS.models);
  const open = trials.filter(({ newest }) =>
    newest.answer === null ? searchesByMeaning(ctx) : ctx.config.verifier === "local",
  );
  open.sort((a, b) => Number(b.isHit) - Number(a.isHit) || b.closeness - a.closeness || byFrequency(a, b));
  for (const [i, trial] of open.entries()) {
    if (signal.aborted || i === MOST_READ) return false;
    const { query, answer } = trial.newest;
    const [asked, scope] = [{ query: query ?? undefined }, scopeOf(trial.newest)];
    if (answer === null) {
      const { corrections, always, degraded } = await findCorrections(ctx, asked, scope, DEFAULT_LIMIT);
      trial.isHit = [...corrections, ...always].includes(approved);
      if (degraded) return false;
      continue;
    }
    // The other corrections matter only to an answer that this one would block, and would cost most of the time.
    const patience = { signal, urgency: "backlog" } as const;
    const alone = await judgeAgainst(ctx, { ...asked, answer }, [approved], patience);
    const { blocks, degraded } =
      alone.blocks.length > 0 ? await judgeAnswer(ctx, { ...asked, answer }, scope, patience) : alone;
    if (degraded) return false;
    trial.span = blocks.find(({ correction }) => correction === approved)?.span;
    trial.isHit = trial.span !== undefined;
  }
  return true;
}

function byFrequency(a: Trial, b: Trial): number {
  return b.requests.length - a.requests.length;
}

/** A request may have had several answers checked. */
function total(trials: readonly Trial[]): number {
  return new Set(trials.flatMap(({ requests }) => requests)).size;
}

function examplesOf(kind: "serve" | "block", hits: readonly Trial[]): z.infer<typeof example>[] {
  return hits
    .toSorted(byFrequency)
    .slice(0, EXAMPLES_PER_KIND)
    .map(({ newest, requests, span = null }) => {
      const { query, answer, app, occurredAt: lastSeenAt, kind: outcome } = newest;
      return { kind, query, answer, span, count: requests.length, app, lastSeenAt, outcome };
    });
}
