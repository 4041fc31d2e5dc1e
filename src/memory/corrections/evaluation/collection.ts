import { domainsToRead } from "../../../core/domains.ts";
import { calibrationOf } from "../../../core/embeddings/calibration.ts";
import { claimEmbedderOf } from "../../../core/embeddings/claims.ts";
import { embedInBatches } from "../../../core/embeddings/embed.ts";
import { chosenEmbedder, type Embedder, searchesByMeaning } from "../../../core/embeddings/space.ts";
import type { Vector } from "../../../core/embeddings/vector.ts";
import { Refusal } from "../../../platform/errors.ts";
import type { Pair } from "../../../platform/models/model-process.ts";
import { paced } from "../../../platform/pace.ts";
import type { Checker } from "../check/pipeline.ts";
import { saysTheSame } from "../claim/contrast.ts";
import { inferenceBy } from "../claim/inference.ts";
import type { Texts } from "../claim/texts.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Submission } from "../fields.ts";
import type { CorrectionIndex, Scope } from "../index/correction-index.ts";
import { inServiceAt } from "../index/scope.ts";
import { Consultation } from "../retrieve/locate.ts";
import type { Searcher } from "../retrieve/search.ts";
import { collectionOf, type Embed } from "./in-memory.ts";

/** The corrections that cases are scored against. A model that fails fails the evaluation, since its figures would mislead. */
export interface Scored extends Checker<Texts>, Searcher<Texts> {
  /** The embedding model that serves the tenant. Null: search is lexical. */
  model: string | null;
  /** The indexes of given corrections that `/correct` would refuse. */
  refused: number[];
  hasFailed(): boolean;
}

/** Corrections that exist for this evaluation alone. Each one's id is its index. */
export async function givenCollection(
  ctx: CorrectionsContext,
  given: readonly Submission[],
  signal: AbortSignal,
): Promise<Scored> {
  const kept: Texts[] = [];
  const refused: number[] = [];
  for await (const [i, submission] of paced(given.entries())) {
    if (saysTheSame(submission.wrong ?? "", submission.correct)) refused.push(i);
    else kept.push(textsOf(submission, i));
  }
  const embedBy =
    (embedder: Embedder): Embed =>
    async (texts) => {
      const vectors: Vector[] = [];
      for await (const [, vector] of embedInBatches(ctx, embedder, texts, (text) => text, signal)) vectors.push(vector);
      return vectors;
    };
  const general = searchesByMeaning(ctx) ? chosenEmbedder(ctx) : undefined;
  const claims = claimEmbedderOf(ctx);
  const collection = await collectionOf(kept, {
    general: general && { embed: embedBy(general), model: calibrationOf(general.model) },
    claims: claims && embedBy(claims),
    infer: await inferenceOnceLoaded(ctx, signal),
  });
  return { ...collection, model: general?.model ?? null, refused, hasFailed: () => false };
}

/** The tenant's corrections in service, with the vectors that serve them. */
export async function storedCollection(
  ctx: CorrectionsContext,
  domain: string | undefined,
  signal: AbortSignal,
): Promise<Scored> {
  const domains = domainsToRead(ctx.caller, domain);
  const index = await ctx.indexes.current(ctx);
  const needsVectors = searchesByMeaning(ctx) && index.hasClaims(domains);
  const space = needsVectors ? await ctx.vectors.servingSpace(ctx) : undefined;
  if (needsVectors && !space)
    throw new Refusal("conflict", "The corrections have no vectors yet. Wait until no job is pending.");
  const models = new Consultation(ctx, () => signal, "backlog");
  return {
    index: index as CorrectionIndex<Texts>,
    scope: inServiceAt(domains) as Scope<Texts>,
    general: models.general(domains),
    claims: models.claims(domains),
    verify: await inferenceOnceLoaded(ctx, signal),
    model: space?.model ?? null,
    refused: [],
    hasFailed: () => models.degraded,
  };
}

async function inferenceOnceLoaded(ctx: CorrectionsContext, signal: AbortSignal) {
  if (ctx.config.verifier === "off") return undefined;
  await ctx.verifier.load(signal);
  return (...pair: Pair) => inferenceBy(ctx, pair, signal, "backlog");
}

export function textsOf(
  {
    kind = "fact",
    wrong = "",
    correct,
    question,
    keywords = [],
    entities = [],
  }: Pick<Submission, "kind" | "wrong" | "correct" | "question" | "keywords" | "entities">,
  place: number,
): Texts {
  const texts = { question: question ?? null, wrongPattern: wrong, correctAnswer: correct, keywords, entities };
  return {
    correctionId: String(place),
    domain: "",
    kind,
    ...texts,
    inheritedWrong: [],
    aliases: [],
    claim: null,
    examples: [],
  };
}
