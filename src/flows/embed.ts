import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Context } from "../core/context.ts";
import { claimEmbedderOf } from "../core/embeddings/claims.ts";
import { localModelOf } from "../core/embeddings/embed.ts";
import type { Embeddable } from "../core/embeddings/embeddable.ts";
import { fillSome, indexSome } from "../core/embeddings/fill.ts";
import {
  chosenEmbedder,
  type Embedder,
  readServingSpace,
  readSpace,
  type Space,
  searchesByMeaning,
} from "../core/embeddings/space.ts";
import { dropSome, openSpace, serveFrom } from "../core/embeddings/succession.ts";
import { askEveryTenant } from "../core/jobs/relay.ts";
import { embeddableEntries } from "../core/search/embeddable.ts";
import { embeddableClaims, embeddableCorrections } from "../memory/corrections/retrieve/embeddable.ts";
import type { Database } from "../platform/database/database.ts";
import { StillLoading } from "../platform/models/local-model.ts";

const EMBEDDABLES: readonly Embeddable[] = [embeddableCorrections, embeddableEntries];

/** After this long on one step, the job lets other tenants' go first, and reads the tenant's settings again. */
const TURN_MS = 3000;

/** `switched`: a new model has just taken over, and reads that began before may still need the old one's vectors. */
export type EmbedResult = "done" | "unfinished" | "switched";

/**
 * Works for one turn towards a current vector of the chosen model for each of the tenant's items, one of the claim
 * embedder for each claim, and no others. A model that fails or is still loading does not hold up the other.
 */
export async function embedBacklog(ctx: Context, signal: AbortSignal): Promise<EmbedResult> {
  const chosen = chosenEmbedder(ctx);
  if (!chosen || !searchesByMeaning(ctx)) {
    return (await finishes(() => dropSome(ctx.db, [chosen]), signal)) ? "done" : "unfinished";
  }

  const serving = await readServingSpace(ctx.db);
  const claimEmbedder = claimEmbedderOf(ctx);
  if (!(await finishes(() => dropSome(ctx.db, [chosen, serving, claimEmbedder]), signal))) return "unfinished";

  const [items] = await Promise.allSettled([embedItems(ctx, chosen, serving, signal)]);
  const [claims] = await Promise.allSettled([
    claimEmbedder ? embedClaims(ctx, claimEmbedder, signal) : ("done" as const),
  ]);
  const turns = [items, claims];
  for (const turn of turns) if (turn.status === "fulfilled" && turn.value !== "done") return turn.value;
  for (const turn of turns) if (turn.status === "rejected") throw turn.reason;
  return "done";
}

async function embedItems(
  ctx: Context,
  chosen: Embedder,
  serving: Space | undefined,
  signal: AbortSignal,
): Promise<EmbedResult> {
  await openSpace(ctx, chosen);
  // With nothing to serve meanwhile, some vectors are better than none.
  if (!serving) await serveFrom(ctx, chosen);

  const replaced = serving?.spaceId === chosen.spaceId ? undefined : serving;
  if (replaced) {
    // It may be being replaced because it hangs, so it gets one turn and no more.
    const oneTurn = AbortSignal.timeout(TURN_MS);
    await finishes(() => fillSome(ctx, replaced.spaceId, EMBEDDABLES, oneTurn), signal).catch((error: unknown) =>
      ctx.log.warn({ error }, "the model that is being replaced did not embed the newest items"),
    );
  }
  if (!(await completes(ctx, chosen, EMBEDDABLES, signal))) return "unfinished";
  requireLoaded(ctx, chosen, serving);
  if (!replaced) return "done";
  await serveFrom(ctx, chosen);
  return "switched";
}

async function embedClaims(ctx: Context, embedder: Embedder, signal: AbortSignal): Promise<EmbedResult> {
  const space = await readSpace(ctx.db, embedder.spaceId);
  if (!space) await openSpace(ctx, embedder);
  if (!(await completes(ctx, embedder, [embeddableClaims], signal))) return "unfinished";
  requireLoaded(ctx, embedder, space);
  return "done";
}

/** Vectors from before a restart are of no use until a query can be embedded too. */
function requireLoaded(ctx: Context, embedder: Embedder, stored: Space | undefined): void {
  if (!stored?.dimensions || embedder.baseUrl !== null) return;
  const { state, name } = localModelOf(ctx, embedder);
  if (state === "loading") throw new StillLoading(name);
}

async function completes(
  ctx: Context,
  { spaceId }: Embedder,
  embeddables: readonly Embeddable[],
  signal: AbortSignal,
): Promise<boolean> {
  return (
    (await finishes(() => fillSome(ctx, spaceId, embeddables, signal), signal)) &&
    finishes(() => indexSome(ctx.db, spaceId, embeddables), signal)
  );
}

/** Repeats a step until it finds nothing to do. False if the turn ends first. */
async function finishes(step: () => Promise<boolean>, signal: AbortSignal): Promise<boolean> {
  const deadline = performance.now() + TURN_MS;
  while (await step()) {
    signal.throwIfAborted();
    if (performance.now() > deadline) return false;
    await yieldToRequests();
  }
  return true;
}

/** Loads the local embedders, and asks for the work that no tenant's change announces. */
export async function startEmbedding(
  runtime: Pick<Context, "config" | "localEmbedder" | "claimEmbedder" | "log"> & { database: Database },
): Promise<void> {
  const { config, database, localEmbedder, claimEmbedder, log } = runtime;
  const catchUp = () =>
    askEveryTenant(database, "embed").catch((error: unknown) =>
      log.warn({ error }, "tenants were not asked to catch up on their vectors"),
    );

  if (config.models.embedding === "local") localEmbedder.start();
  claimEmbedder.start();
  // A job that gave up, on this model or on the other while this one loaded, can now get further.
  for (const model of [localEmbedder, claimEmbedder]) model.on("ready", catchUp);
  // The operator's model may be another than at the last start, or newly on.
  if (config.models.embedding !== "off") await catchUp();
}
