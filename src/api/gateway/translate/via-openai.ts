import { randomUUID } from "node:crypto";
import type { Model } from "../../../flows/guarded-chat/chat.ts";
import type * as Anthropic from "../anthropic/schema.ts";
import { anthropic } from "../anthropic/wire.ts";
import { Blocks, startOf } from "../anthropic/writer.ts";
import type * as OpenAI from "../openai/schema.ts";
import { openai } from "../openai/wire.ts";
import { modelAt, type Upstream } from "../upstream.ts";
import type { Usage } from "../wire.ts";
import { toolUseOf } from "./to-anthropic.ts";
import { toOpenaiRequest } from "./to-openai.ts";

const STOP_REASONS: Record<string, string> = { length: "max_tokens", content_filter: "refusal" };

/** Answers a request in Anthropic's format with a model that speaks OpenAI's. */
export function viaOpenai(upstream: Upstream, request: Anthropic.Request): Model<Anthropic.Reply, Anthropic.Event> {
  const limit = upstream.endpoint.provider === "openai" ? "max_completion_tokens" : "max_tokens";
  const model = modelAt(upstream, openai, toOpenaiRequest(request, limit));
  const envelope = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model: request.model };
  return {
    complete: async (guidance) => ({ ...envelope, ...replyOf(await model.complete(guidance)) }),
    stream: async (guidance) => eventsOf(await model.stream(guidance), envelope),
  };
}

function replyOf(reply: OpenAI.Reply): Anthropic.Reply {
  const [text] = openai.answersIn(reply);
  const [choice] = reply.choices;
  const calls = (choice?.message.tool_calls ?? []).map(toolUseOf);
  return {
    content: [...(text ? [{ type: "text", text }] : []), ...calls],
    stop_reason: stopReasonOf(choice?.finish_reason, calls.length > 0),
    stop_sequence: null,
    usage: usageOf(reply.usage),
  };
}

async function* eventsOf(chunks: AsyncIterable<OpenAI.Chunk>, envelope: object): AsyncGenerator<Anthropic.Event> {
  const blocks = new Blocks();
  // Pieces of parallel calls may come in turns, while a block must be whole before the next opens.
  const calls = new Map<unknown, { id: string; name: string; json: string }>();
  let finishReason: string | null | undefined;
  let usage: Usage | null | undefined;

  const opening = [startOf({ ...envelope, content: [], usage: usageOf({}) })];
  for await (const chunk of chunks) {
    yield* opening.splice(0);
    const text = openai.textIn(chunk);
    if (text) yield* blocks.text(text);
    const [choice] = chunk.choices ?? [];
    for (const { index, id, function: piece } of choice?.delta?.tool_calls ?? []) {
      const call = calls.get(index ?? id) ?? { id: id ?? `call_${randomUUID()}`, name: "", json: "" };
      calls.set(index ?? id, {
        ...call,
        name: call.name || (piece?.name ?? ""),
        json: call.json + (piece?.arguments ?? ""),
      });
    }
    finishReason = choice?.finish_reason ?? finishReason;
    usage = chunk.usage ?? usage;
  }

  yield* opening;
  for (const { id, name, json } of calls.values()) {
    yield* blocks.open({ type: "tool_use", id, name, input: {} });
    yield blocks.json(json);
  }
  yield* blocks.close();
  const delta = { stop_reason: stopReasonOf(finishReason, calls.size > 0), stop_sequence: null };
  yield { type: "message_delta", delta, usage: usageOf(usage) };
  yield { type: "message_stop" };
}

/** Some providers finish with `stop` after tool calls too. */
function stopReasonOf(finishReason: string | null | undefined, callsTools: boolean): string {
  return STOP_REASONS[finishReason ?? ""] ?? (callsTools ? "tool_use" : "end_turn");
}

function usageOf(usage: Usage | null | undefined): Usage {
  return anthropic.usageOf(openai.tokensIn(usage ?? {}));
}
