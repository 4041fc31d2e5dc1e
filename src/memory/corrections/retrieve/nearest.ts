import { consultVectors } from "../../../core/embeddings/consult.ts";
import { measureItems, type Neighbour, nearestItems } from "../../../core/embeddings/nearest.ts";
import type { Space } from "../../../core/embeddings/space.ts";
import type { Vector } from "../../../core/embeddings/vector.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { ServingScope } from "../index/scope.ts";
import { embeddableCorrections } from "./embeddable.ts";

/** Asked of the store beyond the limit, since a vector outlives its correction's service until the next job. */
const SPARE = 10;

interface Wanted {
  domains: readonly string[] | undefined;
  limit: number;
  /** To be measured, however far they are. */
  alsoIds: readonly string[];
}

/** The corrections in service that are nearest in meaning to a text, however far. None without a working model. */
export async function nearestCorrections(
  ctx: CorrectionsContext,
  text: string,
  { domains, accepts }: ServingScope,
  limit: number,
): Promise<Correction[]> {
  const index = await ctx.indexes.current(ctx);
  if (!index.hasClaims(domains)) return [];
  const { found = [] } = await consultVectors(ctx, text, (space, vector) =>
    neighboursOf(ctx, space, vector, { domains, limit: limit + SPARE, alsoIds: [] }),
  );
  return found
    .flatMap(({ itemId }) => index.get(itemId) ?? [])
    .filter(accepts)
    .slice(0, limit);
}

/** The nearest active corrections of the domains, nearest first, and then `alsoIds`. */
export async function neighboursOf(
  ctx: CorrectionsContext,
  space: Space,
  vector: Vector,
  { domains, limit, alsoIds }: Wanted,
): Promise<Neighbour[]> {
  const index = await ctx.indexes.current(ctx);
  const accepts = (itemId: string) => {
    const correction = index.get(itemId);
    return correction !== undefined && (domains?.includes(correction.domain) ?? true);
  };
  const search = { kind: embeddableCorrections.kind, vector, scopes: domains, limit: limit + SPARE };
  const copy = await ctx.vectors.copyOf(ctx, space, search.kind);
  const nearest =
    copy?.nearest(vector, limit, domains, accepts) ??
    (await nearestItems(ctx, space, search)).filter(({ itemId }) => accepts(itemId)).slice(0, limit);
  const others = alsoIds.filter((id) => !nearest.some(({ itemId }) => itemId === id));
  return nearest.concat(copy?.measure(vector, others) ?? (await measureItems(ctx.db, space, search, others)));
}
