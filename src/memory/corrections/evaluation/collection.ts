import { domainsToRead } from "../../../core/domains.ts";
import { embedInBatches } from "../../../core/embeddings/embed.ts";
import type { Neighbour } from "../../../core/embeddings/nearest.ts";
import { chosenEmbedder, type Embedder, searchesByMeaning } from "../../../core/embeddings/space.ts";
import type { Vector } from "../../../core/embeddings/vector.ts";
import { VectorTable } from "../../../core/embeddings/vector-table.ts";
import { Refusal } from "../../../platform/errors.ts";
import { paced } from "../../../platform/pace.ts";
import type { Claim } from "../claim/claim.ts";
import { saysTheSame } from "../claim/contrast.ts";
import type { CorrectionsContext } from "../context.ts";
import { hasExpired } from "../correction.ts";
import type { Submission } from "../fields.ts";
import { CorrectionIndex, type Scope } from "../index/correction-index.ts";
import { meaningOf } from "../retrieve/embeddable.ts";
import { neighboursOf } from "../retrieve/nearest.ts";

/** The corrections that cases are scored against. */
export interface Collection {
  index: Pick<CorrectionIndex<Claim>, "search" | "check">;
  scope: Scope<Claim>;
  /** Undefined for one that is out of service or out of scope. */
  get(correctionId: string): Claim | undefined;
  /** The indexes of given corrections that `/correct` would refuse. */
  refused: number[];
  /** Undefined: search is lexical. */
  vectors?: {
    embedder: Embedder;
    nearest(vector: Vector, limit: number, alsoIds: string[]): Promise<Neighbour[]>;
  };
}

/** Corrections that exist for this evaluation alone. Each one's id is its index. */
export async function givenCollection(
  ctx: CorrectionsContext,
  given: readonly Submission[],
  signal: AbortSignal,
): Promise<Collection> {
  const index = new CorrectionIndex<Claim>();
  const claims = given.map(claimOf);
  const refused: number[] = [];
  for await (const [i, claim] of paced(claims.entries())) {
    if (saysTheSame(claim.wrongPattern, claim.correctAnswer)) refused.push(i);
    else index.add(claim);
  }
  const collection = { index, scope: {}, refused, get: (id: string) => index.get(id) };
  const embedder = searchesByMeaning(ctx) && chosenEmbedder(ctx);
  if (!embedder) return collection;

  let table: Promise<VectorTable> | undefined;
  async function embedAll(model: Embedder, dimensions: number): Promise<VectorTable> {
    const filled = new VectorTable(dimensions);
    for await (const [claim, vector] of embedInBatches(ctx, model, claims, meaningOf, signal)) {
      filled.set(claim.correctionId, claim.domain, vector);
    }
    return filled;
  }
  async function nearest(vector: Vector, limit: number, alsoIds: string[]): Promise<Neighbour[]> {
    table ??= embedAll(embedder as Embedder, vector.length);
    const vectors = await table;
    return [...vectors.nearest(vector, limit), ...vectors.measure(vector, alsoIds)];
  }
  return { ...collection, vectors: { embedder, nearest } };
}

/** The tenant's corrections in service, with the vectors that serve them. */
export async function storedCollection(ctx: CorrectionsContext, domain: string | undefined): Promise<Collection> {
  const domains = domainsToRead(ctx.caller, domain);
  const index = await ctx.indexes.current(ctx);
  const now = new Date().toISOString();
  function get(correctionId: string): Claim | undefined {
    const found = index.get(correctionId);
    return found && !hasExpired(found, now) && (domains?.includes(found.domain) ?? true) ? found : undefined;
  }
  const accepts = (claim: Claim) => get(claim.correctionId) !== undefined;
  const collection = { index, scope: { domains, accepts }, refused: [], get };
  if (!searchesByMeaning(ctx) || !index.hasClaims(domains)) return collection;

  const space = await ctx.vectors.servingSpace(ctx);
  if (!space) throw new Refusal("conflict", "The corrections have no vectors yet. Wait until no job is pending.");
  const nearest = (vector: Vector, limit: number, alsoIds: string[]) =>
    neighboursOf(ctx, space, vector, { domains, limit, alsoIds });
  return { ...collection, vectors: { embedder: space, nearest } };
}

function claimOf({ wrong, correct, question, keywords = [], entities = [] }: Submission, i: number): Claim {
  const texts = { question: question ?? null, wrongPattern: wrong, correctAnswer: correct };
  return { correctionId: String(i), domain: "", ...texts, keywords, entities, inheritedWrong: [], aliases: [] };
}
