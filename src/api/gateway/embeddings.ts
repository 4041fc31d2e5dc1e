import { z } from "zod";
import { chosenEmbedder, keyFor } from "../../core/embeddings/space.ts";
import { chatEndpointOf } from "../../core/models/endpoint.ts";
import { requireTokensLeft } from "../../core/models/usage.ts";
import { appSettingsOf } from "../../core/settings/apps.ts";
import type { FullContext } from "../../flows/runtime.ts";
import { Refusal } from "../../platform/errors.ts";
import { providerNamed } from "../../platform/models/providers.ts";
import { requiredText } from "../../platform/text.ts";
import type { ForeignCall } from "../operation.ts";
import { estimateTokens, meter } from "./meter.ts";
import { openai } from "./openai/wire.ts";
import { type Endpoint, postForJson } from "./provider.ts";
import { ProviderError } from "./provider-error.ts";
import { conforming } from "./upstream.ts";
import { bearer, usage } from "./wire.ts";

export const embeddingsRequest = z.looseObject({
  model: requiredText(200),
  input: z.union([z.string(), z.array(z.unknown())]),
});

export const embeddingsReply = z.looseObject({ data: z.array(z.unknown()), usage: usage.nullish() });

/** Passes a request on as it came, and counts its tokens. */
export async function relayEmbeddings(
  ctx: FullContext,
  { model }: z.output<typeof embeddingsRequest>,
  call: ForeignCall,
): Promise<Response> {
  const endpoint = await endpointOf(ctx, model);
  await requireTokensLeft(ctx, endpoint.owner);
  const post = {
    path: "/embeddings",
    headers: bearer(endpoint.apiKey),
    json: JSON.stringify(call.fields),
    signal: call.signal,
  };
  try {
    const reply = conforming(embeddingsReply, await postForJson(ctx, endpoint, post));
    const inputTokens = openai.tokensIn(reply.usage ?? {}).inputTokens || estimateTokens(post.json);
    await meter(ctx, endpoint, model, { inputTokens, outputTokens: 0 });
    return Response.json(reply);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    return error.replyIn(openai);
  }
}

/** The model that Errata itself embeds with is at its own endpoint, and any other at the app's provider. */
async function endpointOf(ctx: FullContext, model: string): Promise<Endpoint> {
  const embedder = chosenEmbedder(ctx);
  if (embedder?.baseUrl && embedder.model === model)
    return { ...embedder, baseUrl: embedder.baseUrl, apiKey: await keyFor(ctx, embedder) };

  const endpoint = await chatEndpointOf(ctx, "llm");
  if (endpoint?.owner !== "tenant" || providerNamed(endpoint.provider).format === "anthropic") {
    throw new Refusal(
      "forbidden",
      `model: no provider of this app's own embeds with ${model}. An admin can set \`embedding\`, or \`llm\`.`,
    );
  }
  const { gatewayModels } = appSettingsOf(ctx);
  if (gatewayModels.length === 0 || [endpoint.model, ...gatewayModels].includes(model)) return endpoint;
  throw new Refusal("forbidden", `model: ${model} is not allowed. An admin can add it to \`gatewayModels\`.`);
}
