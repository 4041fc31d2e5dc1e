import { z } from "zod";
import { domainsToRead } from "../../core/domains.ts";
import { settingsOf } from "../../core/settings/settings.ts";
import { queryFrom } from "../../flows/guarded-chat/turn.ts";
import type { FullContext } from "../../flows/runtime.ts";
import { findCorrections } from "../../memory/corrections/serving/find.ts";
import { renderPrompt } from "../../memory/corrections/serving/prompt.ts";
import { DEFAULT_LIMIT } from "../../memory/corrections/serving/serve.ts";
import { providerNamed } from "../../platform/models/providers.ts";
import type { ForeignCall } from "../operation.ts";
import type { Request } from "./anthropic/schema.ts";
import { anthropic } from "./anthropic/wire.ts";
import { readHeaders } from "./headers.ts";
import { estimateTokens } from "./meter.ts";
import { endpointFor } from "./models.ts";
import { ProviderError, postForJson, serialize } from "./provider.ts";

export const tokenCount = z.looseObject({ input_tokens: z.int() });

/** Counts the prompt that the model would be sent, corrections included. Nothing is served, so nothing is recorded. */
export async function countTokens(ctx: FullContext, input: Request, call: ForeignCall): Promise<Response> {
  const domains = domainsToRead(ctx.caller, readHeaders(call.headers)["x-errata-domain"]);
  const endpoint = await endpointFor(ctx, input);
  const request = { ...input, model: input.model || endpoint.model, subject: undefined };
  const query = queryFrom(anthropic.askOf(request).question);
  const { corrections } = await findCorrections(ctx, query, domains, DEFAULT_LIMIT);
  const isGuided = corrections.length > 0 && settingsOf(ctx.tenant).gatewayMode === "enforce";
  const json = serialize(isGuided ? anthropic.guide(request, renderPrompt(corrections)) : request);
  if (providerNamed(endpoint.provider).format !== "anthropic")
    return Response.json({ input_tokens: estimateTokens(json) });

  const headers = anthropic.headersFor(endpoint.apiKey, call.headers);
  try {
    const post = { path: `${anthropic.path}/count_tokens`, headers, json, signal: call.signal };
    return Response.json((await postForJson(ctx, endpoint, post)) ?? { input_tokens: estimateTokens(json) });
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    const { status, headers, body, message } = error;
    return Response.json(body ?? anthropic.errorBody(status, message), { status, headers });
  }
}
