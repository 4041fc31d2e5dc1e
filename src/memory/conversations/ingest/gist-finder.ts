import type { Said } from "../../../../drizzle/schema/conversations.ts";
import type { Context } from "../../../core/context.ts";
import { calibrationOf, canRead } from "../../../core/embeddings/calibration.ts";
import { embedBatch } from "../../../core/embeddings/embed.ts";
import { chosenEmbedder, searchesByMeaning } from "../../../core/embeddings/space.ts";
import type { Vector } from "../../../core/embeddings/vector.ts";
import { ExplainedError } from "../../../platform/errors.ts";
import { StillLoading } from "../../../platform/models/local-model.ts";
import { type Gist, tellingTermsOf } from "../drift/gist.ts";

/** Finds what messages are about, with the tenant's embedding model if it has one. */
export interface GistFinder {
  spaceId: string | undefined;
  /** The cosine at which the model puts unrelated texts. */
  floor: number;
  /** Throws `StillLoading`, since a cut is for good. A model that fails leaves words alone for the rest of the run. */
  find(messages: readonly Said[]): Promise<Gist[]>;
}

export function gistFinderFor(ctx: Context, signal: AbortSignal): GistFinder {
  const embedder = searchesByMeaning(ctx) ? chosenEmbedder(ctx) : undefined;
  let hasFailed = false;

  async function embed(texts: readonly string[]): Promise<Map<string, Vector | undefined>> {
    if (!embedder || hasFailed) return new Map();
    const legible = [...new Set(texts)].filter((text) => canRead(embedder.model, text));
    try {
      const vectors = await embedBatch(ctx, embedder, legible, signal);
      return new Map(legible.map((text, i) => [text, vectors[i]?.some(Boolean) ? vectors[i] : undefined]));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof StillLoading || !(error instanceof ExplainedError)) throw error;
      ctx.log.warn({ reason: error.message }, "topics were cut without the embedding model");
      hasFailed = true;
      return new Map();
    }
  }

  return {
    spaceId: embedder?.spaceId,
    // A model's threshold lies about halfway between unrelated and identical.
    floor: embedder ? Math.max(0, 2 * calibrationOf(embedder.model).threshold - 1) : 0,
    async find(messages) {
      const vectors = await embed(messages.map(({ content }) => content));
      return messages.map(({ content }) => ({
        terms: [...new Set(tellingTermsOf(content))],
        vector: vectors.get(content),
      }));
    },
  };
}
