import { consultVectors } from "../../../core/embeddings/consult.ts";
import { measureItems, type Neighbour, nearestItems } from "../../../core/embeddings/nearest.ts";
import type { Space } from "../../../core/embeddings/space.ts";
import type { Vector } from "../../../core/embeddings/vector.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, hasExpired } from "../correction.ts";
import { embeddableCorrections } from "./embeddable.ts";

/** Asked for beyond the limit, since some vectors outlive their correction's service for a while. */
const SPARE = 4;

/** The corrections in service that are nearest in meaning to a text, however far. None without a working model. */
export async function nearestCorrections(
  ctx: CorrectionsContext,
  text: string,
  domains: readonly string[] | undefined,
  limit: number,
): Promise<Correction[]> {
  const index = await ctx.indexes.current(ctx);
  if (!index.hasClaims(domains)) return [];
  const { found = [] } = await consultVectors(ctx, text, (space, vector) =>
    neighboursOf(ctx, space, vector, { domains, limit, alsoIds: [] }),
  );
  const now = new Date().toISOString();
  return found
    .flatMap(({ itemId }) => index.get(itemId) ?? [])
    .filter((correction) => !hasExpired(correction, now) && (domains?.includes(correction.domain) ?? true))
    .slice(0, limit);
}

/** The nearest corrections' ids, nearest first, and then `alsoIds`. Some may have left service or their domain. */
export async function neighboursOf(
  ctx: CorrectionsContext,
  space: Space,
  vector: Vector,
  { domains, limit, alsoIds }: { domains: readonly string[] | undefined; limit: number; alsoIds: readonly string[] },
): Promise<Neighbour[]> {
  const search = { kind: embeddableCorrections.kind, vector, scopes: domains, limit: limit + SPARE };
  const copy = await ctx.vectors.copyOf(ctx, space, search.kind);
  const nearest = copy?.nearest(vector, search.limit, domains) ?? (await nearestItems(ctx, space, search));
  const others = alsoIds.filter((id) => !nearest.some(({ itemId }) => itemId === id));
  return nearest.concat(copy?.measure(vector, others) ?? (await measureItems(ctx.db, space, search, others)));
}
