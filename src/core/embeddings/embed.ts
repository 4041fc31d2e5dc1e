import { batches } from "../../platform/database/bulk.ts";
import type { LocalModel, Urgency } from "../../platform/models/local-model.ts";
import { InputRefused, requestEmbeddings } from "../../platform/models/remote-embedder.ts";
import type { Context } from "../context.ts";
import { recordUsage, requireTokensLeft } from "../models/usage.ts";
import { CLAIM_MODEL } from "./claims.ts";
import { type Embedder, keyFor } from "./space.ts";
import { normalised, type Vector } from "./vector.ts";

/** Within what most endpoints take in one request, and a short pause for the embedded store. */
export const BATCH_SIZE = 32;
/** About the 512 tokens that small models read. What a longer text is about shows by then. */
const MOST_CHARACTERS = 2000;
/** For an endpoint that does not say how many tokens it read. */
const CHARACTERS_PER_TOKEN = 4;
const HARMLESS_TEXT = "Hello.";

export async function embedQuery(ctx: Context, embedder: Embedder, text: string, signal: AbortSignal): Promise<Vector> {
  const [vector] = await embed(ctx, embedder, [text], "query", signal);
  return vector as Vector;
}

/** Each item with the vector of its text, behind any query that is waiting for the model. */
export async function* embedInBatches<T>(
  ctx: Context,
  embedder: Embedder,
  items: readonly T[],
  textOf: (item: T) => string,
  signal: AbortSignal,
): AsyncGenerator<[T, Vector]> {
  if (embedder.baseUrl === null && items.length > 0) await localModelOf(ctx, embedder).load(signal);
  for (const batch of batches(items, BATCH_SIZE)) {
    const vectors = await embedBatch(ctx, embedder, batch.map(textOf), signal);
    yield* batch.map((item, i): [T, Vector] => [item, vectors[i] as Vector]);
  }
}

/** A vector for each text. One that a working endpoint will not take gets zeros, so that it holds up no other. */
export async function embedBatch(
  ctx: Context,
  embedder: Embedder,
  texts: readonly string[],
  signal: AbortSignal,
  urgency: Urgency = "backlog",
): Promise<Vector[]> {
  if (texts.length === 0) return [];
  try {
    return await embed(ctx, embedder, texts, urgency, signal);
  } catch (error) {
    if (!(error instanceof InputRefused)) throw error;
    if (texts.length === 1) return [(await embedQuery(ctx, embedder, HARMLESS_TEXT, signal)).fill(0)];
    const half = Math.ceil(texts.length / 2);
    const first = await embedBatch(ctx, embedder, texts.slice(0, half), signal, urgency);
    return first.concat(await embedBatch(ctx, embedder, texts.slice(half), signal, urgency));
  }
}

/** The process behind an embedder that has no URL. */
export function localModelOf(ctx: Context, { model }: Embedder): LocalModel<string> {
  return model === CLAIM_MODEL ? ctx.claimEmbedder : ctx.localEmbedder;
}

async function embed(
  ctx: Context,
  embedder: Embedder,
  whole: readonly string[],
  urgency: Urgency,
  signal: AbortSignal,
): Promise<Vector[]> {
  const texts = whole.map((text) => text.slice(0, MOST_CHARACTERS).toWellFormed());
  const { baseUrl, model, owner, timeoutMs } = embedder;
  if (baseUrl === null) {
    const local = localModelOf(ctx, embedder);
    // It did not load at the start if the operator has replaced it, yet it serves until its successor can.
    if (local === ctx.localEmbedder && ctx.config.models.embedding !== "local") await local.load(signal);
    const outputs: Float32Array[] = [];
    // A batch at a time, so that a long list fits in the model's queue.
    for (const batch of batches(texts, BATCH_SIZE)) {
      outputs.push(...(await local.run(batch, { tenantId: ctx.tenant.tenantId, urgency, signal })));
    }
    return outputs.map(normalised);
  }

  await requireTokensLeft(ctx, owner);
  const endpoint = { baseUrl, model, timeoutMs, apiKey: await keyFor(ctx, embedder), trusted: owner === "operator" };
  const { vectors, tokens } = await requestEmbeddings(ctx.outbound, endpoint, texts, signal);
  const inputTokens = tokens ?? Math.ceil(texts.join("").length / CHARACTERS_PER_TOKEN);
  await recordUsage(ctx, { owner, model, purpose: "embedding", inputTokens, outputTokens: 0 });
  return vectors.map(normalised);
}
