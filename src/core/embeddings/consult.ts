import { Refusal } from "../../platform/errors.ts";
import { OutboundError } from "../../platform/outbound.ts";
import type { Context } from "../context.ts";
import { embedQuery } from "./embed.ts";
import { chosenEmbedder, type Space, searchesByMeaning } from "./space.ts";
import { startOver } from "./start-over.ts";
import type { Vector } from "./vector.ts";

/** A read sits in front of someone's answer. Past this, it is better off without vectors. */
const READ_BUDGET_MS = 2000;

/**
 * Embeds a read's text with the model that serves the tenant, and hands the vector to `search`. Whatever goes wrong
 * or takes too long makes the read `degraded`, and never fails it.
 */
export async function consultVectors<Found>(
  ctx: Context,
  text: string,
  search: (space: Space, vector: Vector) => Promise<Found>,
): Promise<{ found?: Found; degraded: boolean }> {
  if (!searchesByMeaning(ctx) || !text.trim()) return { degraded: false };
  const budget = new AbortController();
  const timer = setTimeout(() => budget.abort(), READ_BUDGET_MS);
  const tooLate = new Promise<undefined>((resolve) =>
    budget.signal.addEventListener("abort", () => resolve(undefined)),
  );

  async function attempt(): Promise<Found | undefined> {
    const space = await ctx.vectors.servingSpace(ctx);
    if (!space) return undefined;
    const chosen = chosenEmbedder(ctx);
    const vector = await embedQuery(ctx, chosen?.spaceId === space.spaceId ? chosen : space, text, budget.signal);
    if (vector.length === (space.dimensions ?? vector.length)) return search(space, vector);
    await startOver(ctx, space, vector.length);
    return undefined;
  }

  try {
    const found = await Promise.race([attempt(), tooLate]);
    return { found, degraded: found === undefined };
  } catch (error) {
    const reason = error instanceof Refusal || error instanceof OutboundError ? error.message : undefined;
    ctx.log.debug({ error, reason, requestId: ctx.requestId }, "a read went without vectors");
    return { degraded: true };
  } finally {
    clearTimeout(timer);
  }
}
