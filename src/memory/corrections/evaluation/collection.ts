import { domainsToRead, type Named } from "../../../core/domains.ts";
import { calibrationOf } from "../../../core/embeddings/calibration.ts";
import { claimEmbedderOf } from "../../../core/embeddings/claims.ts";
import { embedInBatches } from "../../../core/embeddings/embed.ts";
import { chosenEmbedder, type Embedder, searchesByMeaning } from "../../../core/embeddings/space.ts";
import type { Vector } from "../../../core/embeddings/vector.ts";
import { Refusal } from "../../../platform/errors.ts";
import type { Pair } from "../../../platform/models/model-process.ts";
import { paced } from "../../../platform/pace.ts";
import { type Attributes, fitOf, isNarrower } from "../audience.ts";
import type { Checker } from "../check/pipeline.ts";
import { saysTheSame } from "../claim/contrast.ts";
import { inferenceBy } from "../claim/inference.ts";
import type { Texts } from "../claim/texts.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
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
  /** `scope`, for one who asks with these attributes. */
  scopeFor(said: Attributes): Scope<Texts>;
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
    else kept.push({ ...textsOf(submission, i), audience: submission.when });
  }
  const collection = await unstoredCollection(ctx, kept, signal);
  for await (const texts of paced(kept.some(({ audience }) => audience) ? kept : [])) {
    const above = collection.index.rivalsOf(texts).filter(({ audience }) => isNarrower(audience, texts.audience));
    if (above.length > 0)
      collection.index.add({ ...(collection.index.get(texts.correctionId) ?? texts), overriddenBy: above });
  }
  const scopeFor = (attributes: Attributes): Scope<Texts> => {
    const fit = (id: string) => fitOf(collection.index.get(id)?.audience, attributes);
    const accepts = ({ correctionId, overriddenBy = [] }: Texts) =>
      fit(correctionId) !== "no" && !overriddenBy.some((rival) => fit(rival.correctionId) === "yes");
    return { attributes, accepts };
  };
  return { ...collection, scopeFor, refused };
}

export async function unstoredCollection(
  ctx: CorrectionsContext,
  given: readonly Texts[],
  signal: AbortSignal,
): Promise<Omit<Scored, "scopeFor">> {
  const embedBy =
    (embedder: Embedder): Embed =>
    async (texts) => {
      const vectors: Vector[] = [];
      for await (const [, vector] of embedInBatches(ctx, embedder, texts, (text) => text, signal)) vectors.push(vector);
      return vectors;
    };
  const general = searchesByMeaning(ctx) ? chosenEmbedder(ctx) : undefined;
  const claims = claimEmbedderOf(ctx);
  const collection = await collectionOf(given, {
    general: general && { embed: embedBy(general), model: calibrationOf(general.model) },
    claims: claims && embedBy(claims),
    infer: await inferenceOnceLoaded(ctx, signal),
  });
  return { ...collection, model: general?.model ?? null, refused: [], hasFailed: () => false };
}

/** The tenant's corrections in service, with the vectors that serve them. */
export async function storedCollection(ctx: CorrectionsContext, domain: Named, signal: AbortSignal): Promise<Scored> {
  const domains = domainsToRead(ctx.caller, domain);
  const index = await ctx.indexes.current(ctx);
  const needsVectors = searchesByMeaning(ctx) && index.hasClaims(domains);
  const space = needsVectors ? await ctx.vectors.servingSpace(ctx) : undefined;
  if (needsVectors && !space)
    throw new Refusal("conflict", "The corrections have no vectors yet. Wait until no job is pending.");
  const models = new Consultation(ctx, () => signal, "backlog");
  const scopeFor = (said: Attributes) => inServiceAt(domains, said) as Scope<Correction> as Scope<Texts>;
  return {
    index: index as CorrectionIndex<Texts>,
    scope: scopeFor({}),
    scopeFor,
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
