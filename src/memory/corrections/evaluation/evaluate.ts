import { calibrationOf } from "../../../core/embeddings/calibration.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { Refusal } from "../../../platform/errors.ts";
import { OutboundError } from "../../../platform/outbound.ts";
import { paced } from "../../../platform/pace.ts";
import { readConversation } from "../../../text/conversation.ts";
import { check } from "../check/pipeline.ts";
import type { Texts } from "../claim/texts.ts";
import type { CorrectionsContext } from "../context.ts";
import { entryIn } from "../retrieve/collection.ts";
import { type Contender, choose, contendersFor } from "../retrieve/search.ts";
import { DEFAULT_LIMIT } from "../retrieve/serve.ts";
import { givenCollection, type Scored, storedCollection } from "./collection.ts";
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
  contenders: Contender<Texts>[];
}

interface Outcome {
  text: string;
  expect: Expect;
  got: Texts[];
}

/** Scores labelled queries and answers as `/context` and `/check` would treat them, and stores nothing. */
export async function evaluate(ctx: CorrectionsContext, request: EvaluationRequest): Promise<Evaluation> {
  const { collection, searches, checked } = await inTime((signal) => tryCases(ctx, request, signal));

  const { model } = collection;
  const usual = calibrationOf(model ?? "").threshold;
  const threshold = request.threshold ?? settingsOf(ctx.tenant).semanticRetrievalThreshold ?? usual;
  const servedAt = (threshold: number): Outcome[] =>
    searches.map(({ query, expect, contenders }) => ({
      text: query,
      expect,
      got: choose(contenders, FOUND_WITHIN, threshold - usual),
    }));
  const pointAt = (threshold: number) => {
    const [found, falseServes] = figuresOf(servedAt(threshold));
    return { threshold, found, falseServes };
  };
  const current = pointAt(threshold);
  const thresholds: Evaluation["thresholds"] = [];
  for await (const other of paced(model ? THRESHOLDS : [])) thresholds.push(pointAt(other));
  const [caught, falseBlocks] = figuresOf(checked);

  return {
    model,
    ...current,
    threshold: model === null ? null : threshold,
    caught,
    falseBlocks,
    misses: [
      ...missesOf(servedAt(threshold), ["not_found", "false_serve"], request, collection),
      ...missesOf(checked, ["not_caught", "false_block"], request, collection),
    ],
    refused: collection.refused,
    thresholds,
    suggestedThreshold: model === null ? null : suggestThreshold(thresholds, current),
    ...(await ctx.indexes.noticeOf(ctx, request.domain)),
  };
}

/** Bounds the models' work, and names the cause if they fail. */
export function inTime<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const deadline = AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000);
  return work(deadline).catch((error: unknown) => {
    if (deadline.aborted)
      throw new Refusal("too_large", `The models took over ${TIME_LIMIT_MINUTES} minutes. Send fewer cases.`);
    throw error instanceof OutboundError ? new Refusal("model_failed", `The embedding model: ${error.message}`) : error;
  });
}

async function tryCases(ctx: CorrectionsContext, request: EvaluationRequest, signal: AbortSignal) {
  const collection = await (request.corrections
    ? givenCollection(ctx, request.corrections, signal)
    : storedCollection(ctx, request.domain, signal));
  requireCases(request, collection);
  const requireModels = () => {
    signal.throwIfAborted();
    if (collection.hasFailed())
      throw new Refusal("model_failed", "An embedding model gave no answer, or its vectors are not complete.");
  };

  const askedBy = (said = request.attributes ?? {}) => ({ ...collection, scope: collection.scopeFor(said) });

  const searches: Search[] = [];
  for await (const { expect, attributes, ...asked } of paced(request.queries)) {
    searches.push({
      query: asked.query,
      expect,
      contenders: await contendersFor(askedBy(attributes), readConversation(asked), DEFAULT_LIMIT),
    });
    requireModels();
  }
  const checked: Outcome[] = [];
  for await (const { expect, attributes, ...input } of paced(request.checks)) {
    const { blocks } = await check(askedBy(attributes), input);
    checked.push({ text: input.answer, expect, got: blocks.map((block) => block.correction) });
    requireModels();
  }
  return { collection, searches, checked };
}

function requireCases({ corrections, queries, checks }: EvaluationRequest, collection: Scored): void {
  if (queries.length + checks.length === 0) throw new Refusal("invalid_input", "queries, checks: both are empty.");
  for (const [list, cases] of Object.entries({ queries, checks })) {
    for (const [i, { expect }] of cases.entries()) {
      if (expect === null) continue;
      const refuse = (cause: string) => new Refusal("invalid_input", `${list}[${i}].expect: ${cause}.`);
      if (corrections && (typeof expect !== "number" || expect >= corrections.length)) {
        throw refuse(`must be null or an index into the ${corrections.length} corrections`);
      }
      if (!corrections && !entryIn(collection, String(expect)))
        throw refuse(`${expect} is not a correction in service here`);
    }
  }
}

function isRight({ expect, got }: Outcome): boolean {
  return expect === null ? got.length === 0 : got.some((correction) => correction.correctionId === String(expect));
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
  collection: Scored,
): Miss[] {
  const quote = (text: string) => text.slice(0, QUOTED_CHARACTERS).toWellFormed();
  const name = ({ correctionId, question, correctAnswer }: Texts) => ({
    ref: request.corrections ? Number(correctionId) : correctionId,
    question: question && quote(question),
    correct: quote(correctAnswer),
  });
  return outcomes.flatMap((outcome, index) => {
    if (isRight(outcome)) return [];
    const expected = entryIn(collection, String(outcome.expect))?.correction;
    return {
      kind: outcome.expect === null ? unwanted : absent,
      index,
      text: quote(outcome.text),
      expected: expected ? name(expected) : null,
      got: outcome.got.slice(0, FOUND_WITHIN).map(name),
    };
  });
}
