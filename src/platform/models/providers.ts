import { z } from "zod";
import { optional, requiredText, webUrl } from "../text.ts";

interface Provider {
  /** Whose request format it speaks. */
  format: "openai" | "anthropic";
  baseUrl?: string;
  model?: string;
  /** It runs on the user's own machine, or anywhere that they say. */
  keyOptional?: true;
}

const PROVIDERS = {
  openai: { format: "openai", baseUrl: "https://api.openai.com/v1", model: "gpt-4o-mini" },
  anthropic: { format: "anthropic", baseUrl: "https://api.anthropic.com/v1", model: "claude-haiku-4-5-20251001" },
  deepseek: { format: "openai", baseUrl: "https://api.deepseek.com/v1", model: "deepseek-chat" },
  qwen: { format: "openai", baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1", model: "qwen-turbo" },
  kimi: { format: "openai", baseUrl: "https://api.moonshot.cn/v1", model: "moonshot-v1-8k" },
  xiaomi: { format: "openai", baseUrl: "https://api.xiaomimimo.com/v1", model: "mimo-v2.5" },
  minimax: { format: "openai", baseUrl: "https://api.minimax.chat/v1", model: "MiniMax-Text-01" },
  groq: { format: "openai", baseUrl: "https://api.groq.com/openai/v1", model: "llama-3.1-8b-instant" },
  togetherai: {
    format: "openai",
    baseUrl: "https://api.together.xyz/v1",
    model: "meta-llama/Llama-3.1-8B-Instruct-Turbo",
  },
  openrouter: { format: "openai", baseUrl: "https://openrouter.ai/api/v1", model: "deepseek/deepseek-chat-v3-0324" },
  ollama: { format: "openai", baseUrl: "http://localhost:11434/v1", model: "llama3.2", keyOptional: true },
  "openai-compatible": { format: "openai", keyOptional: true },
  "anthropic-compatible": { format: "anthropic", keyOptional: true },
} as const satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;

const NAMES = Object.keys(PROVIDERS) as ProviderName[];

export const providerName = z.enum(NAMES, { error: `must be one of ${NAMES.join(", ")}` });

export function providerNamed(name: ProviderName): Provider {
  return PROVIDERS[name];
}

const DEFAULT_TIMEOUT_MS = 30_000;
const baseUrl = webUrl.overwrite((url) => url.replace(/\/+$/, ""));
const apiKey = requiredText(4000).regex(/^[\x20-\x7e]+$/, "must be printable ASCII");
const timeoutMs = z.coerce.number<number>().int().min(1).max(600_000);
const endpoint = {
  baseUrl: optional(baseUrl),
  model: optional(requiredText(200)),
  apiKey: optional(apiKey),
  timeoutMs: optional(timeoutMs),
};

/** A chat model as an operator or a tenant names it, with what the provider's name implies filled in. */
export const chatModel = z.object({ provider: providerName, ...endpoint }).transform((given, issues) => {
  const known = providerNamed(given.provider);
  const { baseUrl = known.baseUrl, model = known.model, timeoutMs = DEFAULT_TIMEOUT_MS } = given;
  if (baseUrl && model) return { provider: given.provider, baseUrl, model, timeoutMs, apiKey: given.apiKey };
  issues.addIssue({
    code: "custom",
    path: [baseUrl ? "model" : "baseUrl"],
    message: `is required for ${given.provider}`,
  });
  return z.NEVER;
});

export type ChatModel = z.output<typeof chatModel>;

/** Any endpoint shaped like OpenAI's `/embeddings`. */
export const embeddingModel = z.object(endpoint).transform((given) => ({
  baseUrl: given.baseUrl ?? PROVIDERS.openai.baseUrl,
  model: given.model ?? "text-embedding-3-small",
  timeoutMs: given.timeoutMs ?? DEFAULT_TIMEOUT_MS,
  apiKey: given.apiKey,
}));

export type EmbeddingModel = z.output<typeof embeddingModel>;

/** By name alone, since one model is served under many URLs, and with or without its maker's prefix. */
export function isSameModel(a: Pick<ChatModel, "model">, b: Pick<ChatModel, "model">): boolean {
  const bare = (model: string) => model.toLowerCase().split("/").at(-1);
  return bare(a.model) === bare(b.model);
}
