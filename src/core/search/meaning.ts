import type { Context } from "../context.ts";
import { calibrationOf, canRead } from "../embeddings/calibration.ts";
import { consultVectors } from "../embeddings/consult.ts";
import { measureItems, NARROW_FILTER, nearestInScopes } from "../embeddings/nearest.ts";
import { keyOf, type Place, placeOf, type Shelf } from "./collection.ts";
import { embeddableEntries } from "./embeddable.ts";

export interface Meaning {
  /** The entries nearest to the query. */
  places: Place[];
  /** From this cosine up, an entry may bear on the query. */
  related: number;
  /** The cosines of those entries that have a vector, by `keyOf`. */
  measure(places: readonly Place[]): Promise<Map<string, number>>;
}

/** Finds nothing without a working model, or with one that cannot read the query's script. */
export function matchMeaning(
  ctx: Context,
  shelves: readonly Shelf[],
  query: string,
  limit: number,
): Promise<{ found?: Meaning | undefined; degraded: boolean }> {
  return consultVectors(ctx, query, async (space, vector) => {
    if (!canRead(space.model, query)) return undefined;
    const search = { kind: embeddableEntries.kind, vector, limit };
    const scopes = { small: [] as string[], large: [] as string[] };
    for (const { shelfId, entries } of shelves) scopes[entries < NARROW_FILTER ? "small" : "large"].push(shelfId);
    const nearest = await nearestInScopes(ctx, space, search, scopes);
    return {
      places: nearest.map(({ itemId }) => placeOf(itemId)),
      related: calibrationOf(space.model).related,
      async measure(places) {
        const known = new Set(nearest.map(({ itemId }) => itemId));
        const others = await measureItems(
          ctx.db,
          space,
          search,
          places.map(keyOf).filter((key) => !known.has(key)),
        );
        return new Map([...nearest, ...others].map(({ itemId, similarity }) => [itemId, similarity]));
      },
    } satisfies Meaning;
  });
}
