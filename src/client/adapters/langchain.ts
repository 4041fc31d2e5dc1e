import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import {
  AIMessage,
  type BaseMessage,
  coerceMessageLikeToMessage,
  HumanMessage,
  mergeUsageMetadata,
  type UsageMetadata,
} from "@langchain/core/messages";
import { type Runnable, type RunnableConfig, RunnableLambda } from "@langchain/core/runnables";
import type { Errata } from "../errata.ts";
import { type GuardOptions, guardDrafts, summaryOf } from "../guard.ts";
import { historyBefore } from "../history.ts";
import { callLine } from "../tool-calls.ts";

/** A call may override these in `configurable.errata`. */
export type RunnableOptions = Omit<GuardOptions, "history" | "signal">;

const ROLES: Record<string, string> = { human: "user", ai: "assistant" };

/** Takes a chat model's place in a chain. Bind any tools to the model first. */
export function withErrata(
  errata: Errata,
  model: Runnable<BaseMessage[], AIMessage>,
  options: RunnableOptions = {},
): Runnable<BaseLanguageModelInput, AIMessage> {
  async function answer(input: BaseLanguageModelInput, config: RunnableConfig): Promise<AIMessage> {
    const messages = messagesIn(input);
    let usage: UsageMetadata | undefined;
    const ask = async (context: string) => {
      // The chain's callbacks feed `streamEvents`, which would show each token of a draft before its check.
      const reply = await model.invoke(withContext(messages, context), { ...config, callbacks: [] });
      if (reply.usage_metadata) usage = mergeUsageMetadata(usage, reply.usage_metadata);
      return reply;
    };

    const position = messages.findLastIndex(isHuman);
    const question = messages[position]?.text ?? "";
    const said = messages.map(({ type, text }) => ({ role: ROLES[type] ?? type, content: text }));
    const { draft, ...result } = await guardDrafts(errata, question, ask, textAndCalls, {
      ...options,
      ...config.configurable?.errata,
      history: historyBefore(said, position),
      signal: config.signal,
    });
    const reply =
      draft ?? new AIMessage({ content: result.answer, response_metadata: { finish_reason: "content_filter" } });
    return Object.assign(reply, {
      usage_metadata: usage,
      response_metadata: { ...reply.response_metadata, errata: summaryOf(result) },
    });
  }
  return RunnableLambda.from(answer).withConfig({ runName: "Errata" });
}

function messagesIn(input: BaseLanguageModelInput): BaseMessage[] {
  if (typeof input === "string") return [new HumanMessage(input)];
  return Array.isArray(input) ? input.map(coerceMessageLikeToMessage) : input.toChatMessages();
}

function textAndCalls({ text, tool_calls = [], invalid_tool_calls = [] }: AIMessage): string {
  return text + [...tool_calls, ...invalid_tool_calls].map(({ name, args }) => callLine(name, args)).join("");
}

function isHuman(message: BaseMessage): boolean {
  return message.type === "human";
}

/** Beside the question, which leaves the provider's cache of the turns before it whole. */
function withContext(messages: BaseMessage[], context: string): BaseMessage[] {
  if (!context) return messages;
  const position = messages.findLastIndex(isHuman);
  const asked = messages[position];
  if (!asked) return [...messages, new HumanMessage(context)];
  const { id, name, additional_kwargs, response_metadata, content: said } = asked;
  const content = typeof said === "string" ? `${context}\n\n${said}` : [{ type: "text", text: context }, ...said];
  return messages.with(position, new HumanMessage({ id, name, additional_kwargs, response_metadata, content }));
}
