import { setImmediate as yieldToRequests } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Context } from "../core/context.ts";
import type { Embeddable } from "../core/embeddings/embeddable.ts";
import { fillSome, indexSome } from "../core/embeddings/fill.ts";
import { chosenEmbedder, readServingSpace, searchesByMeaning } from "../core/embeddings/space.ts";
import { dropSome, openSpace, serveFrom } from "../core/embeddings/succession.ts";
import { ASK_AGAIN } from "../core/jobs/outbox.ts";
import { embeddableEntries } from "../core/search/embeddable.ts";
import { embeddableCorrections } from "../memory/corrections/retrieve/embeddable.ts";
import type { Database } from "../platform/database/database.ts";
import { StillLoading } from "../platform/models/local-embedder.ts";

const EMBEDDABLES: readonly Embeddable[] = [embeddableCorrections, embeddableEntries];

/** After this long on one step, the job lets other tenants' go first, and reads the tenant's settings again. */
const TURN_MS = 3000;

/** `switched`: a new model has just taken over, and reads that began before may still need the old one's vectors. */
export type EmbedResult = "done" | "unfinished" | "switched";

/** Works for one turn towards a current vector of the chosen model for each of the tenant's items, and no others. */
export async function embedBacklog(ctx: Context, signal: AbortSignal): Promise<EmbedResult> {
  async function finishes(step: () => Promise<boolean>): Promise<boolean> {
    const deadline = performance.now() + TURN_MS;
    while (await step()) {
      signal.throwIfAborted();
      if (performance.now() > deadline) return false;
      await yieldToRequests();
    }
    return true;
  }
  const fills = (spaceId: string, until = signal) => finishes(() => fillSome(ctx, spaceId, EMBEDDABLES, until));

  const chosen = chosenEmbedder(ctx);
  if (!chosen || !searchesByMeaning(ctx)) {
    return (await finishes(() => dropSome(ctx.db, [chosen]))) ? "done" : "unfinished";
  }

  const serving = await readServingSpace(ctx.db);
  if (!(await finishes(() => dropSome(ctx.db, [chosen, serving])))) return "unfinished";
  await openSpace(ctx, chosen);
  // With nothing to serve meanwhile, some vectors are better than none.
  if (!serving) await serveFrom(ctx, chosen);

  const replaced = serving?.spaceId === chosen.spaceId ? undefined : serving;
  if (replaced) {
    // It may be being replaced because it hangs, so it gets one turn and no more.
    await fills(replaced.spaceId, AbortSignal.timeout(TURN_MS)).catch((error: unknown) =>
      ctx.log.warn({ error }, "the model that is being replaced did not embed the newest items"),
    );
  }
  if (!(await fills(chosen.spaceId)) || !(await finishes(() => indexSome(ctx.db, chosen.spaceId, EMBEDDABLES))))
    return "unfinished";
  // Vectors from before a restart are of no use until a query can be embedded too.
  if (serving?.dimensions && chosen.baseUrl === null && ctx.localEmbedder.state === "loading") throw new StillLoading();
  if (!replaced) return "done";
  await serveFrom(ctx, chosen);
  return "switched";
}

/** Loads the local model, and asks for the work that no tenant's change announces. */
export async function startEmbedding(
  runtime: Pick<Context, "config" | "localEmbedder" | "log"> & { database: Database },
): Promise<void> {
  const { config, database, localEmbedder, log } = runtime;
  const askEveryTenant = () =>
    database.system
      .execute(sql`insert into jobs (tenant_id, kind, target_id)
        select tenant_id, 'embed', '' from tenants order by 1 ${ASK_AGAIN}`)
      .catch((error: unknown) => log.warn({ error }, "tenants were not asked to catch up on their vectors"));

  if (config.models.embedding === "local") localEmbedder.start();
  // The operator's model may be another than at the last start, or newly on.
  if (config.models.embedding !== "off") await askEveryTenant();
  localEmbedder.on("recovered", askEveryTenant);
}
