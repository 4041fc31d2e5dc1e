import type { wrapLanguageModel } from "ai";
import { z } from "zod";
import { parseJson } from "../json.ts";
import { type ChatModel, providerNamed } from "./providers.ts";

export type LanguageModel = ReturnType<typeof wrapLanguageModel>;

// The SDK would print its warnings among our JSON logs.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** An AI SDK model that makes its requests with `fetch`. The SDK is large, so it loads on first use. */
export async function languageModelFor(chat: ChatModel, fetch: typeof globalThis.fetch): Promise<LanguageModel> {
  const { provider, baseUrl: baseURL, model, apiKey } = chat;
  if (providerNamed(provider).format === "openai") {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({ name: "chat", baseURL, apiKey, fetch, supportsStructuredOutputs: true })(model);
  }
  const { createAnthropic } = await import("@ai-sdk/anthropic");
  // Given no key at all, the SDK would send the process's ANTHROPIC_API_KEY to this URL.
  const key = apiKey ? { apiKey } : { apiKey: "", headers: { "x-api-key": undefined as never } };
  return createAnthropic({ baseURL, ...key, fetch: completingMessages(fetch) })(model);
}

const wholeMessage = z.looseObject({
  type: z.string().default("message"),
  usage: z.looseObject({ input_tokens: z.number(), output_tokens: z.number() }).catch({
    input_tokens: 0,
    output_tokens: 0,
  }),
});

/** The SDK rejects a message without `type` or `usage`, which endpoints that imitate Anthropic's leave out. */
function completingMessages(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return async (url, init) => {
    const response = await fetch(url, init);
    if (!response.ok) return response;
    return Response.json(wholeMessage.safeParse(parseJson(await response.text())).data ?? null);
  };
}
