import type { Model } from "../../../flows/guarded-chat/chat.ts";
import type * as Anthropic from "../anthropic/schema.ts";
import { anthropic } from "../anthropic/wire.ts";
import type * as OpenAI from "../openai/schema.ts";
import { openai } from "../openai/wire.ts";
import { modelAt, type Upstream } from "../upstream.ts";
import { textOf, type Usage } from "../wire.ts";
import { toAnthropicRequest } from "./to-anthropic.ts";
import { toolCallOf } from "./to-openai.ts";

const FINISH_REASONS: Record<string, string> = {
  max_tokens: "length",
  model_context_window_exceeded: "length",
  tool_use: "tool_calls",
  refusal: "content_filter",
};

/** Answers a request in OpenAI's format with a model that speaks Anthropic's. */
export function viaAnthropic(upstream: Upstream, request: OpenAI.Request): Model<OpenAI.Reply, OpenAI.Chunk> {
  const model = modelAt(upstream, anthropic, toAnthropicRequest(request));
  return {
    complete: async (guidance) => replyOf(await model.complete(guidance)),
    stream: async (guidance) => chunksOf(await model.stream(guidance), request),
  };
}

function replyOf({ id, model, content, stop_reason, usage }: Anthropic.Reply): OpenAI.Reply {
  const calls = content.filter(({ type }) => type === "tool_use").map(toolCallOf);
  const text = textOf(content, "");
  const message = calls.length > 0 ? { content: text || null, tool_calls: calls } : { content: text };
  return {
    id,
    object: "chat.completion",
    created: now(),
    model,
    choices: [
      {
        index: 0,
        message: { role: "assistant", refusal: null, ...message },
        logprobs: null,
        finish_reason: finishReasonOf(stop_reason),
      },
    ],
    usage: usageOf(usage ?? {}),
  };
}

async function* chunksOf(
  events: AsyncIterable<Anthropic.Event>,
  request: OpenAI.Request,
): AsyncGenerator<OpenAI.Chunk> {
  let envelope = {};
  let used: Usage = {};
  let call: { index: number; hasArguments: boolean } | undefined;
  let calls = 0;
  const chunk = (delta: OpenAI.Said, finish_reason: string | null = null) => ({
    ...envelope,
    choices: [{ index: 0, delta, finish_reason }],
  });

  for await (const { type, message, content_block: block, delta, usage } of events) {
    if (message) {
      envelope = { id: message.id, object: "chat.completion.chunk", created: now(), model: message.model };
      used = { ...message.usage };
      yield chunk({ role: "assistant", content: "" });
    } else if (block?.type === "tool_use") {
      call = { index: calls++, hasArguments: false };
      const opening = { ...toolCallOf(block), function: { name: String(block.name), arguments: "" } };
      yield chunk({ tool_calls: [{ ...opening, index: call.index }] });
    } else if (call && delta?.partial_json) {
      call.hasArguments = true;
      yield chunk({ tool_calls: [{ index: call.index, function: { arguments: String(delta.partial_json) } }] });
    } else if (call && type === "content_block_stop") {
      if (!call.hasArguments) yield chunk({ tool_calls: [{ index: call.index, function: { arguments: "{}" } }] });
      call = undefined;
    } else if (delta?.text || block?.text) {
      yield chunk({ content: delta?.text ?? block?.text });
    } else if (type === "message_delta") {
      for (const [name, count] of Object.entries(usage ?? {})) used[name] = count ?? used[name];
      yield chunk({}, finishReasonOf(delta?.stop_reason));
    }
  }
  if (request.stream_options?.include_usage) yield { ...envelope, choices: [], usage: usageOf(used) };
}

function usageOf(usage: Usage): Usage {
  const cached_tokens = usage.cache_read_input_tokens ?? 0;
  return { ...openai.usageOf(anthropic.tokensIn(usage)), prompt_tokens_details: { cached_tokens } };
}

function finishReasonOf(stopReason: string | null | undefined): string {
  return FINISH_REASONS[stopReason ?? ""] ?? "stop";
}

function now(): number {
  return Math.floor(Date.now() / 1000);
}
