import { ExplainedError } from "../../platform/errors.ts";
import type { Context } from "../context.ts";
import { embedQuery } from "./embed.ts";
import { chosenEmbedder, type Embedder, type Space, searchesByMeaning } from "./space.ts";
import { startOver } from "./start-over.ts";
import type { Vector } from "./vector.ts";

/** Each request's latest query, since one prompt searches up to four memories with the same. */
const latest = new WeakMap<Context, { text: string; spaceId: string; vector: Promise<Vector> }>();

/**
 * Embeds a read's text with the model that serves the tenant, and hands the vector to `search`. A model that fails
 * or is slow makes the read `degraded`, and never fails it.
 */
export async function consultVectors<Found>(
  ctx: Context,
  text: string,
  search: (space: Space, vector: Vector) => Promise<Found>,
): Promise<{ found?: Found; degraded: boolean }> {
  if (!searchesByMeaning(ctx) || !text.trim()) return { degraded: false };
  try {
    const space = await ctx.vectors.servingSpace(ctx);
    if (!space) return { degraded: true };
    const chosen = chosenEmbedder(ctx);
    const embedder = chosen?.spaceId === space.spaceId ? chosen : space;
    const vector = await embedOnce(ctx, embedder, text);
    const fits = vector.length === (space.dimensions ?? vector.length);
    if (fits) return { found: await search(space, vector), degraded: false };
    await startOver(ctx, space, vector.length);
  } catch (error) {
    const reason = error instanceof ExplainedError ? error.message : undefined;
    ctx.log.info({ error, reason, requestId: ctx.requestId }, "a read went without vectors");
  }
  return { degraded: true };
}

function embedOnce(ctx: Context, embedder: Embedder, text: string): Promise<Vector> {
  const { spaceId } = embedder;
  const known = latest.get(ctx);
  if (known?.text === text && known.spaceId === spaceId) return known.vector;
  const vector = embedQuery(ctx, embedder, text, AbortSignal.timeout(ctx.config.searchTimeoutMs));
  latest.set(ctx, { text, spaceId, vector });
  return vector;
}
