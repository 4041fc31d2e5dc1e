import { calibrationOf } from "../../../core/embeddings/calibration.ts";
import { embedInBatches } from "../../../core/embeddings/embed.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { Refusal } from "../../../platform/errors.ts";
import { OutboundError } from "../../../platform/outbound.ts";
import { paced } from "../../../platform/pace.ts";
import type { Claim } from "../claim/claim.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Hit } from "../index/search.ts";
import { candidatesOf, choose, depthFor, needsVectors, type Weighed, weigh } from "../retrieve/evidence.ts";
import { DEFAULT_LIMIT } from "../retrieve/serve.ts";
import { type Collection, givenCollection, storedCollection } from "./collection.ts";
import type { Evaluation, EvaluationRequest, Miss } from "./request.ts";
import { suggestThreshold, THRESHOLDS } from "./threshold.ts";

/** A model reads the first few corrections of a prompt best. */
const FOUND_WITHIN = 3;
const TIME_LIMIT_MINUTES = 4;
const QUOTED_CHARACTERS = 300;

type Expect = number | string | null;

interface Search {
  query: string;
  expect: Expect;
  hits: Hit<Claim>[];
  /** Undefined where the words decide alone. */
  weighed?: Weighed<Claim>[];
}

interface Outcome {
  text: string;
  expect: Expect;
  got: Claim[];
}

/** Scores labelled queries and answers as `/context` and `/check` would treat them, and stores nothing. */
export async function evaluate(ctx: CorrectionsContext, request: EvaluationRequest): Promise<Evaluation> {
  const deadline = AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000);
  const collection = await (request.corrections
    ? givenCollection(ctx, request.corrections, deadline)
    : storedCollection(ctx, request.domain));
  requireCases(request, collection);

  const searches = await searchAll(ctx, collection, request.queries, deadline).catch((error: unknown) => {
    if (deadline.aborted)
      throw new Refusal("too_large", `Embedding took over ${TIME_LIMIT_MINUTES} minutes. Send less.`);
    throw error instanceof OutboundError ? new Refusal("model_failed", `The embedding model: ${error.message}`) : error;
  });
  const checked: Outcome[] = [];
  for await (const { expect, ...input } of paced(request.checks)) {
    const { blocks } = collection.index.check(input, collection.scope);
    checked.push({ text: input.answer, expect, got: blocks.map((block) => block.claim) });
  }

  const model = collection.vectors?.embedder.model ?? null;
  const threshold =
    request.threshold ?? settingsOf(ctx.tenant).semanticRetrievalThreshold ?? calibrationOf(model ?? "").threshold;
  const current = pointAt(searches, threshold);
  const thresholds: Evaluation["thresholds"] = [];
  for await (const other of paced(model ? THRESHOLDS : [])) thresholds.push(pointAt(searches, other));
  const [caught, falseBlocks] = figuresOf(checked);

  return {
    model,
    ...current,
    threshold: model === null ? null : threshold,
    caught,
    falseBlocks,
    misses: [
      ...missesOf(servedAt(searches, threshold), ["not_found", "false_serve"], request, collection),
      ...missesOf(checked, ["not_caught", "false_block"], request, collection),
    ],
    refused: collection.refused,
    thresholds,
    suggestedThreshold: model === null ? null : suggestThreshold(thresholds, current),
  };
}

function requireCases({ corrections, queries, checks }: EvaluationRequest, collection: Collection): void {
  if (queries.length + checks.length === 0) throw new Refusal("invalid_input", "queries, checks: both are empty.");
  for (const [list, cases] of Object.entries({ queries, checks })) {
    for (const [i, { expect }] of cases.entries()) {
      if (expect === null) continue;
      const refuse = (cause: string) => new Refusal("invalid_input", `${list}[${i}].expect: ${cause}.`);
      if (corrections && (typeof expect !== "number" || expect >= corrections.length)) {
        throw refuse(`must be null or an index into the ${corrections.length} corrections`);
      }
      if (!corrections && !collection.get(String(expect)))
        throw refuse(`${expect} is not a correction in service here`);
    }
  }
}

async function searchAll(
  ctx: CorrectionsContext,
  { index, scope, get, vectors }: Collection,
  queries: EvaluationRequest["queries"],
  signal: AbortSignal,
): Promise<Search[]> {
  const searches: Search[] = [];
  for await (const { query, expect } of paced(queries)) {
    searches.push({ query, expect, hits: index.search(query, scope, DEFAULT_LIMIT) });
  }
  if (!vectors) return searches;

  const model = calibrationOf(vectors.embedder.model);
  const weak = searches.filter(({ query, hits }) => query.trim() && needsVectors(hits));
  for await (const [search, vector] of paced(
    embedInBatches(ctx, vectors.embedder, weak, ({ query }) => query, signal),
  )) {
    const hitIds = search.hits.map(({ claim }) => claim.correctionId);
    const neighbours = await vectors.nearest(vector, depthFor(DEFAULT_LIMIT), hitIds);
    const candidates = candidatesOf(search.hits, neighbours, get);
    search.weighed = weigh(search.query, candidates, model, 0);
  }
  return searches;
}

function servedAt(searches: readonly Search[], threshold: number): Outcome[] {
  return searches.map(({ query, expect, hits, weighed }) => {
    const served = weighed ? choose(weighed, threshold, DEFAULT_LIMIT) : hits.map((hit) => hit.claim);
    return { text: query, expect, got: served.slice(0, FOUND_WITHIN) };
  });
}

function pointAt(searches: readonly Search[], threshold: number): Evaluation["thresholds"][number] {
  const [found, falseServes] = figuresOf(servedAt(searches, threshold));
  return { threshold, found, falseServes };
}

function isRight({ expect, got }: Outcome): boolean {
  return expect === null ? got.length === 0 : got.some((claim) => claim.correctionId === String(expect));
}

/** How often the expected correction came, and how often any did where none was expected. */
function figuresOf(outcomes: readonly Outcome[]) {
  const expecting = outcomes.filter(({ expect }) => expect !== null);
  const others = outcomes.filter(({ expect }) => expect === null);
  return [
    { count: expecting.filter(isRight).length, of: expecting.length },
    { count: others.filter((outcome) => !isRight(outcome)).length, of: others.length },
  ] as const;
}

function missesOf(
  outcomes: readonly Outcome[],
  [absent, unwanted]: [Miss["kind"], Miss["kind"]],
  request: EvaluationRequest,
  collection: Collection,
): Miss[] {
  const quote = (text: string) => text.slice(0, QUOTED_CHARACTERS).toWellFormed();
  const name = ({ correctionId, question, correctAnswer }: Claim) => ({
    ref: request.corrections ? Number(correctionId) : correctionId,
    question: question && quote(question),
    correct: quote(correctAnswer),
  });
  return outcomes.flatMap((outcome, index) => {
    if (isRight(outcome)) return [];
    const expected = collection.get(String(outcome.expect));
    return {
      kind: outcome.expect === null ? unwanted : absent,
      index,
      text: quote(outcome.text),
      expected: expected ? name(expected) : null,
      got: outcome.got.slice(0, FOUND_WITHIN).map(name),
    };
  });
}
