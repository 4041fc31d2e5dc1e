import { LRUCache } from "lru-cache";
import { batches } from "../../platform/database/bulk.ts";
import { sha256 } from "../../platform/digest.ts";
import type { Urgency } from "../../platform/models/local-model.ts";
import { HOUR_MS } from "../../platform/time.ts";
import type { Context } from "../context.ts";
import { embedBatch } from "../embeddings/embed.ts";
import type { Embedder } from "../embeddings/space.ts";
import type { Vector } from "../embeddings/vector.ts";

/** Small, so that little is lost when the time runs out. */
const BATCH_SIZE = 32;

/** A reviewer asks about the same texts again and again. They are not stored, so retention need not reach them. */
const recent = new LRUCache<string, Vector>({
  maxSize: 32 * 2 ** 20,
  sizeCalculation: (vector) => vector.byteLength + 200,
  ttl: HOUR_MS,
});

/** Vectors for as many of the texts, first ones first, as the model gives in time. A model that fails gives none. */
export async function passingVectors(
  ctx: Context,
  embedder: Embedder,
  texts: readonly string[],
  signal: AbortSignal,
  urgency: Urgency = "backlog",
): Promise<Map<string, Vector>> {
  const keyOf = (text: string) => sha256(`${ctx.tenant.tenantId} ${embedder.spaceId} ${text}`);
  const vectors = new Map<string, Vector>();
  for (const text of texts) {
    const vector = recent.get(keyOf(text));
    if (vector) vectors.set(text, vector);
  }

  const missing = [...new Set(texts)].filter((text) => !vectors.has(text));
  try {
    for (const batch of batches(missing, BATCH_SIZE)) {
      for (const [i, vector] of (await embedBatch(ctx, embedder, batch, signal, urgency)).entries()) {
        const text = batch[i] as string;
        vectors.set(text, vector);
        recent.set(keyOf(text), vector);
      }
    }
  } catch (error) {
    ctx.log.debug({ error, requestId: ctx.requestId }, "some texts went without vectors");
  }
  return vectors;
}
