import { z } from "zod";
import { ERROR_STATUS } from "../../platform/errors.ts";
import * as anthropicSchema from "../gateway/anthropic/schema.ts";
import { anthropic } from "../gateway/anthropic/wire.ts";
import { countTokens, tokenCount } from "../gateway/count-tokens.ts";
import { requestHeaders } from "../gateway/headers.ts";
import { listModels, modelList } from "../gateway/models.ts";
import * as openaiSchema from "../gateway/openai/schema.ts";
import { openai } from "../gateway/openai/wire.ts";
import { relay } from "../gateway/relay.ts";
import { viaAnthropic } from "../gateway/translate/via-anthropic.ts";
import { viaOpenai } from "../gateway/translate/via-openai.ts";
import { foreignOperation, type Protocol } from "../operation.ts";

const OPENAI: Protocol = {
  errorSchema: openaiSchema.error,
  errorBody: ({ code, message }) => openai.errorBody(ERROR_STATUS[code], message, code),
};

const ANTHROPIC: Protocol = {
  errorSchema: anthropicSchema.error,
  errorBody: ({ code, message }, request_id) => ({
    ...anthropic.errorBody(ERROR_STATUS[code], message, code),
    request_id,
  }),
};

const EITHER: Protocol = {
  errorSchema: openaiSchema.error,
  errorBody: (refusal, requestId) => ({ type: "error", ...OPENAI.errorBody(refusal, requestId) }),
};

const GUARDED =
  "The model is told the corrections that bear on the question, and an answer that repeats a mistake is generated " +
  "again or withheld. A request that names an agent, a session or a vault gets their memory too, and with an agent " +
  "or a session its turn is recorded. Other fields pass through. With `stream`, the reply is server-sent events.";

export const chatCompletions = foreignOperation({
  summary: "Ask the tenant's model in OpenAI's format, guarded by its corrections",
  description: GUARDED,
  method: "post",
  path: "/chat/completions",
  role: "customer",
  protocol: OPENAI,
  headers: requestHeaders,
  input: openaiSchema.request,
  output: openaiSchema.reply,
  streams: true,
  handle: relay(openai, viaAnthropic),
});

export const chatMessages = foreignOperation({
  summary: "Ask the tenant's model in Anthropic's format, guarded by its corrections",
  description: GUARDED,
  method: "post",
  path: "/messages",
  role: "customer",
  protocol: ANTHROPIC,
  headers: requestHeaders,
  input: anthropicSchema.request,
  output: anthropicSchema.reply,
  streams: true,
  handle: relay(anthropic, viaOpenai),
});

export const countChatTokens = foreignOperation({
  summary: "Count the tokens of a request in Anthropic's format, corrections and memory included",
  method: "post",
  path: "/messages/count_tokens",
  role: "customer",
  protocol: ANTHROPIC,
  headers: requestHeaders,
  input: anthropicSchema.request,
  output: tokenCount,
  handle: countTokens,
});

export const listChatModels = foreignOperation({
  summary: "List the models that the gateway may be asked for",
  method: "get",
  path: "/models",
  role: "customer",
  protocol: EITHER,
  input: z.object({}),
  output: modelList,
  handle: async (ctx) => Response.json(listModels(ctx)),
});
