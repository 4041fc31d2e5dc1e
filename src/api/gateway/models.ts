import { z } from "zod";
import { type ChatEndpoint, chatEndpointOf, chatModelOf } from "../../core/models/endpoint.ts";
import { appSettingsOf } from "../../core/settings/apps.ts";
import type { FullContext } from "../../flows/runtime.ts";
import { Refusal } from "../../platform/errors.ts";
import { isObject } from "../../platform/json.ts";
import { providerNamed } from "../../platform/models/providers.ts";
import type { ForeignCall } from "../operation.ts";
import { anthropic } from "./anthropic/wire.ts";
import { listOf, listSchema } from "./list.ts";
import { openai } from "./openai/wire.ts";
import { getJson } from "./provider.ts";
import type { ChatRequest } from "./wire.ts";

/** OpenAI's description and Anthropic's in one, since both are asked for at the same path. */
export const modelEntry = z.object({
  id: z.string(),
  object: z.literal("model"),
  created: z.int(),
  owned_by: z.string(),
  type: z.literal("model"),
  display_name: z.string(),
  created_at: z.string(),
});

export const modelList = listSchema(modelEntry);

/** Routers let a request name more models in these fields, to be tried if the first one fails. */
const FALLBACK_FIELDS = ["models", "fallbacks"];

export function listModels(ctx: FullContext): z.infer<typeof modelList> {
  return listOf(modelsOnOffer(ctx).map((id) => entryOf(ctx, id)));
}

/** With what the provider says of it, such as its limits, if it says anything. */
export async function describeModel(ctx: FullContext, id: string, call: ForeignCall): Promise<object> {
  const endpoint = modelsOnOffer(ctx).includes(id) && (await chatEndpointOf(ctx, "llm"));
  if (!endpoint) throw new Refusal("not_found", `There is no model ${id} for this app. GET /v1/models lists them.`);
  const { headersFor } = providerNamed(endpoint.provider).format === "anthropic" ? anthropic : openai;
  const asked = {
    path: `/models/${encodeURIComponent(id)}`,
    headers: headersFor(endpoint.apiKey, call.headers),
    signal: call.signal,
  };
  // Many servers have no such route.
  const said = await getJson(ctx, endpoint, asked).catch(() => undefined);
  return { ...entryOf(ctx, id), ...(isObject(said) && said), id };
}

function entryOf(ctx: FullContext, id: string): z.infer<typeof modelEntry> {
  const owned_by = chatModelOf(ctx, "llm")?.provider ?? "";
  return {
    id,
    object: "model",
    type: "model",
    display_name: id,
    owned_by,
    created: 0,
    created_at: new Date(0).toISOString(),
  };
}

/** The endpoint with the model that a request asks for, provided that the key may ask for every model that it names. */
export async function endpointFor(ctx: FullContext, request: ChatRequest): Promise<ChatEndpoint> {
  const endpoint = await chatEndpointOf(ctx, "llm");
  if (!endpoint)
    throw new Refusal(
      "invalid_input",
      "model: this app has no chat model. Set `llm` in the settings, for the tenant or under `apps`.",
    );
  const offered = modelsOnOffer(ctx);
  const asked = request.model || endpoint.model;
  const named = [asked, ...FALLBACK_FIELDS.flatMap((field) => request[field] ?? [])];
  const nameOf = (each: unknown) => (typeof each === "object" && each && "model" in each ? each.model : each);
  if (named.every((each) => offered.some((model) => model === nameOf(each))))
    return { ...endpoint, model: asked, timeoutMs: endpoint.gatewayTimeoutMs };
  const remedy = endpoint.owner === "tenant" ? "add others to `gatewayModels`" : "set the tenant's own `llm`";
  throw new Refusal("forbidden", `model: must be one of ${offered.join(", ")}. An admin can ${remedy}.`);
}

/** The operator pays for the operator's model, so a tenant cannot choose a dearer one there. */
function modelsOnOffer(ctx: FullContext): string[] {
  const own = chatModelOf(ctx, "llm");
  if (!own) return [];
  return [...new Set([own.model, ...(own.owner === "tenant" ? appSettingsOf(ctx).gatewayModels : [])])];
}
