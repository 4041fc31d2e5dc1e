import { calibrationOf } from "../../../core/embeddings/calibration.ts";
import { claimEmbedderOf } from "../../../core/embeddings/claims.ts";
import { consultVectors } from "../../../core/embeddings/consult.ts";
import { measureItems, type Neighbour, nearestItems } from "../../../core/embeddings/nearest.ts";
import { type Embedder, type Space, searchesByMeaning } from "../../../core/embeddings/space.ts";
import { similarity, type Vector } from "../../../core/embeddings/vector.ts";
import { passingVectors } from "../../../core/traffic/vectors.ts";
import type { Urgency } from "../../../platform/models/local-model.ts";
import type { Texts } from "../claim/texts.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { claimText, type Locator, type Position } from "./collection.ts";
import { embeddableClaims, embeddableCorrections, meaningOf } from "./embeddable.ts";
import type { Searcher } from "./search.ts";

/** Asked of the store beyond the limit, since a vector outlives its correction's service until the next job. */
const SPARE = 10;
/** More could not be embedded within the time that a read waits for vectors. */
const MOST_UNSTORED = 100;

type Domains = readonly string[] | undefined;
/** So that the nearest are not all for other audiences, or other times. */
type Accepts = (correction: Correction) => boolean;

/** One read's use of the models. None of them fails it: one that is loading, down or slow leaves it degraded. */
export class Consultation {
  degraded = false;
  readonly urgency: Urgency;
  /** Ends the wait for a model. */
  readonly signal: () => AbortSignal;
  readonly #ctx: CorrectionsContext;

  constructor(ctx: CorrectionsContext, signal: () => AbortSignal, urgency: Urgency = "query") {
    this.#ctx = ctx;
    this.signal = signal;
    this.urgency = urgency;
  }

  /** By the claims' vectors. Undefined: they are switched off. */
  claims(domains: Domains, accepts?: Accepts): Locator | undefined {
    const ctx = this.#ctx;
    const embedder = claimEmbedderOf(ctx);
    if (!embedder) return undefined;
    return async (text) => {
      const vector = (await passingVectors(ctx, embedder, [text], this.signal(), this.urgency)).get(text);
      const isStored = ctx.unstored?.isAll !== true;
      this.degraded ||= !vector || (isStored && (await ctx.vectors.lacksClaimVectors(ctx, embeddableClaims)));
      const space = isStored ? await ctx.vectors.claimSpace(ctx) : undefined;
      return (
        vector &&
        this.#position(vector, domains, { accepts, embedder, space, kind: embeddableClaims.kind, textOf: claimText })
      );
    };
  }

  /** By the vectors of the model that serves the tenant. */
  general(domains: Domains, accepts?: Accepts): Searcher<Texts>["general"] {
    if (!searchesByMeaning(this.#ctx)) return undefined;
    let model = "";
    const locate: Locator = async (text) => {
      const { found, degraded } = await consultVectors(this.#ctx, text, (space, vector) => {
        model = space.model;
        return this.#position(vector, domains, {
          accepts,
          embedder: space,
          space,
          kind: embeddableCorrections.kind,
          textOf: meaningOf,
        });
      });
      this.degraded ||= degraded;
      return found;
    };
    return { locate, model: () => calibrationOf(model) };
  }

  async #position(
    vector: Vector,
    domains: Domains,
    { accepts, embedder, space, kind, textOf }: VectorSource,
  ): Promise<Position> {
    const ctx = this.#ctx;
    const unstored = (ctx.unstored?.corrections ?? []).filter(({ domain }) => domains?.includes(domain) ?? true);
    const texts = unstored.slice(0, MOST_UNSTORED).map(textOf);
    const vectors = await passingVectors(ctx, embedder, texts, this.signal(), this.urgency);
    const passing = unstored.flatMap(({ correctionId }, i) => {
      const own = vectors.get(texts[i] ?? "");
      return own ? { itemId: correctionId, similarity: similarity(vector, own) } : [];
    });
    this.degraded ||= passing.length < unstored.length;
    passing.sort((a, b) => b.similarity - a.similarity);

    return async (limit, alsoIds) => {
      const stored = space
        ? await storedNeighbours(ctx, space, { kind, vector, scopes: domains, limit }, alsoIds, accepts)
        : [];
      const all = [
        ...passing,
        ...stored.filter(({ itemId }) => !unstored.some(({ correctionId }) => correctionId === itemId)),
      ];
      return all
        .sort((a, b) => b.similarity - a.similarity)
        .filter(({ itemId }, rank) => rank < limit || alsoIds.includes(itemId));
    };
  }
}

interface VectorSource {
  accepts: Accepts | undefined;
  embedder: Embedder;
  space: Space | undefined;
  kind: string;
  textOf(correction: Texts): string;
}

/** The nearest active corrections of the domains, nearest first, and then `alsoIds`. */
async function storedNeighbours(
  ctx: CorrectionsContext,
  space: Space,
  search: { kind: string; vector: Vector; scopes: Domains; limit: number },
  alsoIds: readonly string[],
  isWanted: Accepts = () => true,
): Promise<Neighbour[]> {
  const { kind, vector, scopes, limit } = search;
  const index = await ctx.indexes.current(ctx);
  const accepts = (itemId: string) => {
    const correction = index.get(itemId);
    return correction !== undefined && (scopes?.includes(correction.domain) ?? true) && isWanted(correction);
  };
  const copy = await ctx.vectors.copyOf(ctx, space, kind);
  const inStore = async () =>
    (await nearestItems(ctx, space, { ...search, limit: limit + SPARE })).filter(({ itemId }) => accepts(itemId));
  const nearest =
    limit === 0 ? [] : (copy?.nearest(vector, limit, scopes, accepts) ?? (await inStore()).slice(0, limit));
  const others = alsoIds.filter((id) => !nearest.some(({ itemId }) => itemId === id));
  return nearest.concat(copy?.measure(vector, others) ?? (await measureItems(ctx.db, space, search, others)));
}

/** One time limit for all of a read's waits, which starts with the first. */
export function sharedTimeout(ms: number): () => AbortSignal {
  let signal: AbortSignal | undefined;
  return () => (signal ??= AbortSignal.timeout(ms));
}
