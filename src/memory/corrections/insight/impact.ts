import { setImmediate as yieldToRequests } from "node:timers/promises";
import { z } from "zod";
import { calibrationOf } from "../../../core/embeddings/calibration.ts";
import { searchesByMeaning } from "../../../core/embeddings/space.ts";
import { similarity } from "../../../core/embeddings/vector.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import type { StoredText } from "../../../core/traffic/texts.ts";
import { passingVectors } from "../../../core/traffic/vectors.ts";
import { inherit } from "../claim/supersession.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, hasExpired } from "../correction.ts";
import type { CorrectionIndex, Span } from "../index/correction-index.ts";
import { getCorrection } from "../read.ts";
import { meaningOf } from "../retrieve/embeddable.ts";
import { needsVectors } from "../retrieve/evidence.ts";
import { findCorrections } from "../retrieve/find.ts";
import { DEFAULT_LIMIT } from "../retrieve/serve.ts";
import { supposing } from "../retrieve/standpoint.ts";
import { rivalRecord, rivalsOf } from "../review.ts";
import { Overlay } from "./overlay.ts";
import { domainsOf, trafficReaching } from "./replay.ts";

/** A reviewer is waiting. Words get this long, and then meaning does. */
const BUDGET_MS = 3000;
/** How long other requests may be kept waiting. */
const SLICE_MS = 10;
/** Distinct texts of this length in all are remembered, which bounds a replay's memory. */
const MOST_CHARACTERS = 20_000_000;
/** A remote model is paid for each. */
const MOST_EMBEDDED = 500;
/** Words can lift a similarity by a little, so a query this far below the threshold is still looked at. */
const NEAR_ENOUGH = 0.15;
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
  wouldBlock: z.int().describe("Replayed answers that it would have blocked."),
  examples: z.array(example).describe("The 10 most frequent of each kind, blocks first."),
  conflicts: z
    .array(rivalRecord.extend({ wouldReplace: z.boolean() }))
    .describe("The corrections in service that are about the same thing."),
  replayed: z.object({
    queries: z.int(),
    answers: z.int(),
    since: z.iso.datetime().nullable().describe("The time of the oldest."),
    complete: z.boolean().describe("False: time ran out, or the embedding model failed, before all was replayed."),
    textRetentionDays: z.int(),
  }),
});

/** One distinct text, and what would have become of it. */
interface Trial {
  newest: StoredText;
  count: number;
  isHit: boolean;
  span?: Span | undefined;
  /** Its words settle nothing, so `/context` would consult vectors. */
  isOpen?: boolean;
}

/** The tenant's corrections as they would be after an approval. */
interface Prospect {
  approved: Correction;
  live: CorrectionIndex<Correction>;
  stays(correction: Correction): boolean;
}

/** Replays recent traffic as if a correction had been approved before it. Nothing is changed or recorded. */
export async function impactOf(ctx: CorrectionsContext, id: string): Promise<z.infer<typeof impactReply>> {
  const correction = await getCorrection(ctx, id);
  await ctx.outcomes.flush(ctx.tenant.tenantId);
  const live = await ctx.indexes.current(ctx);
  const now = new Date().toISOString();
  const isServing = correction.status === "active" && !hasExpired(correction, now);
  const conflicts = (await rivalsOf(ctx, correction)).map((rival) => ({
    ...rival,
    wouldReplace: !isServing && rival.relation !== "unlinked",
  }));
  const replaced = conflicts.flatMap((rival) => (rival.wouldReplace && live.get(rival.correctionId)) || []);
  const replacedIds = new Set(replaced.map((rival) => rival.correctionId));
  const prospect: Prospect = {
    approved: { ...correction, status: "active", expiresAt: null, inheritedWrong: inherit(correction, replaced) },
    live,
    stays: (other) => other.correctionId === id || (!replacedIds.has(other.correctionId) && !hasExpired(other, now)),
  };

  const { trials, since, complete } = await replayByWords(ctx, prospect);
  const settled = await replayByMeaning(ctx, prospect, trials, now);
  const queries = trials.filter(({ newest }) => newest.answer === null);
  const answers = trials.filter(({ newest }) => newest.answer !== null);
  const [served, blocked] = [queries.filter(({ isHit }) => isHit), answers.filter(({ isHit }) => isHit)];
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
      complete: complete && settled,
      textRetentionDays,
    },
  };
}

async function replayByWords(ctx: CorrectionsContext, prospect: Prospect) {
  const deadline = performance.now() + BUDGET_MS;
  const trials = new Map<string, Trial>();
  let characters = 0;
  let since: string | null = null;
  for await (const page of trafficReaching(ctx, prospect.approved.domain)) {
    while (page.length > 0) {
      const isSpent = performance.now() > deadline || characters > MOST_CHARACTERS;
      // However busy the process is, some of the traffic is replayed.
      if (isSpent && since) return { trials: [...trials.values()], since, complete: false };
      const pauseAt = performance.now() + SLICE_MS;
      whileApproved(prospect, () => {
        do {
          const text = page.shift() as StoredText;
          const key = JSON.stringify([domainsOf(text), text.query, text.answer]);
          const trial = trials.get(key) ?? tried(prospect, text);
          if (trial.count++ === 0) characters += key.length;
          trials.set(key, trial);
          since = text.occurredAt;
        } while (page.length > 0 && performance.now() < pauseAt);
      });
      await yieldToRequests();
    }
  }
  return { trials: [...trials.values()], since, complete: true };
}

/**
 * How a correction ranks depends on all the others, so it joins the live index itself. `work` is synchronous, and so
 * no other request can see it there.
 */
function whileApproved({ approved, live }: Prospect, work: () => void): void {
  const joins = !live.get(approved.correctionId);
  if (joins) live.add(approved);
  try {
    work();
  } finally {
    if (joins) live.remove(approved.correctionId);
  }
}

function tried({ approved, live, stays }: Prospect, text: StoredText): Trial {
  const scope = { domains: domainsOf(text), accepts: stays };
  const isIt = ({ claim }: { claim: Correction }) => claim.correctionId === approved.correctionId;
  if (text.answer !== null) {
    const block = live.check({ answer: text.answer, query: text.query ?? undefined }, scope).blocks.find(isIt);
    return { newest: text, count: 0, isHit: block !== undefined, span: block?.span };
  }
  const hits = live.search(text.query ?? "", scope, DEFAULT_LIMIT);
  return { newest: text, count: 0, isHit: hits.some(isIt), isOpen: needsVectors(hits) };
}

/** Settles the open queries that are near the correction, as `/context` would. False if some were left. */
async function replayByMeaning(ctx: CorrectionsContext, prospect: Prospect, trials: Trial[], now: string) {
  const open = trials.filter(({ isOpen }) => isOpen);
  if (open.length === 0 || !searchesByMeaning(ctx)) return true;
  const space = await ctx.vectors.servingSpace(ctx);
  if (!space) return false;

  const { approved, live, stays } = prospect;
  const deadline = performance.now() + BUDGET_MS;
  open.sort((a, b) => Number(b.isHit) - Number(a.isHit) || b.count - a.count);
  const texts = open.slice(0, MOST_EMBEDDED).map(({ newest }) => newest.query ?? "");
  const vectors = await passingVectors(ctx, space, [meaningOf(approved), ...texts], BUDGET_MS / 2);
  const own = vectors.get(meaningOf(approved));
  if (!own) return false;

  const index = new Overlay(live, (other) => other.correctionId !== approved.correctionId && stays(other));
  index.add(approved);
  const standpoint = supposing(ctx, now, index, [approved]);
  const threshold = settingsOf(ctx.tenant).semanticRetrievalThreshold ?? calibrationOf(space.model).threshold;
  let complete = true;
  for (const trial of open) {
    const query = trial.newest.query ?? "";
    const vector = vectors.get(query);
    if (vector && !trial.isHit && similarity(own, vector) < threshold - NEAR_ENOUGH) continue;
    const found =
      vector && performance.now() < deadline
        ? await findCorrections(standpoint.ctx, { query }, domainsOf(trial.newest), DEFAULT_LIMIT, standpoint)
        : undefined;
    if (!found || found.degraded) complete = false;
    else trial.isHit = found.corrections.includes(approved);
  }
  return complete;
}

function total(trials: readonly Trial[]): number {
  return trials.reduce((sum, { count }) => sum + count, 0);
}

function examplesOf(kind: "serve" | "block", hits: readonly Trial[]): z.infer<typeof example>[] {
  return hits
    .toSorted((a, b) => b.count - a.count)
    .slice(0, EXAMPLES_PER_KIND)
    .map(({ newest, count, span = null }) => {
      const { query, answer, app, occurredAt: lastSeenAt, kind: outcome } = newest;
      return { kind, query, answer, span, count, app, lastSeenAt, outcome };
    });
}
