import { z } from "zod";
import { parseInput } from "../../http/request.ts";
import type * as Anthropic from "../anthropic/schema.ts";
import type * as OpenAI from "../openai/schema.ts";
import { type Content, content, type Part, partsOf, textOf } from "../wire.ts";
import { untranslatable } from "./untranslatable.ts";

const TOOL_CHOICES: Record<string, string> = { auto: "auto", any: "required", none: "none" };

const options = z.object({
  tools: z.array(z.looseObject({ name: z.string() })).nullish(),
  tool_choice: z.looseObject({ type: z.enum(["auto", "any", "none", "tool"]) }).nullish(),
});
const source = z.discriminatedUnion("type", [
  z.object({ type: z.literal("base64"), media_type: z.string(), data: z.string() }),
  z.object({ type: z.literal("url"), url: z.string() }),
  z.object({ type: z.literal("text"), data: z.string() }),
]);
const toolResult = z.object({ tool_use_id: z.string(), content: content.nullish() });

const cannot = (field: string, what: string) => untranslatable(field, what, "openai");

/** OpenAI's reasoning models refuse `max_tokens`, and many other providers know nothing else. */
export function toOpenaiRequest(
  request: Anthropic.Request,
  limit: "max_tokens" | "max_completion_tokens",
): OpenAI.Request {
  const { tools, tool_choice } = parseInput(options, request);
  const system = textOf(request.system, "\n\n");
  const schema = request.output_config?.format?.schema;
  return {
    model: request.model,
    ...(request.stream && { stream: true, stream_options: { include_usage: true } }),
    [limit]: request.max_tokens,
    messages: [...(system ? [{ role: "system", content: system }] : []), ...request.messages.flatMap(messagesOf)],
    temperature: request.temperature,
    top_p: request.top_p,
    stop: request.stop_sequences,
    ...(schema !== undefined && { response_format: { type: "json_schema", json_schema: { name: "answer", schema } } }),
    ...(tools?.length && {
      tools: tools.map(({ name, description, input_schema: parameters }) => {
        if (!parameters) throw cannot("tools", `Anthropic's own tool ${name}`);
        return { type: "function", function: { name, description, parameters } };
      }),
      tool_choice: tool_choice
        ? (TOOL_CHOICES[tool_choice.type] ?? { type: "function", function: { name: tool_choice.name } })
        : undefined,
      parallel_tool_calls: tool_choice?.disable_parallel_tool_use ? false : undefined,
    }),
  };
}

function messagesOf({ role, content: given }: Anthropic.Request["messages"][number]): OpenAI.Request["messages"] {
  const ofType = (type: string) => partsOf(given).filter((block) => block.type === type);
  if (role === "assistant") {
    const calls = ofType("tool_use").map(toolCallOf);
    const text = textOf(ofType("text"), "");
    return [calls.length > 0 ? { role, content: text || null, tool_calls: calls } : { role, content: text }];
  }

  const results = ofType("tool_result").map((block) => parseInput(toolResult, block));
  // A tool's message can hold only text, so the pictures that it returned follow as the user's.
  const returned = results.flatMap((result) => partsOf(result.content).filter(({ type }) => type !== "text"));
  const rest = [...returned, ...partsOf(given).filter(({ type }) => type !== "tool_result")];
  return [
    ...results.map((result) => ({ role: "tool", tool_call_id: result.tool_use_id, content: textOf(result.content) })),
    ...(rest.length > 0 ? [{ role, content: contentOf(rest) }] : []),
  ];
}

export function toolCallOf({ id, name, input }: Part): OpenAI.ToolCall {
  return { id: String(id), type: "function", function: { name: String(name), arguments: JSON.stringify(input ?? {}) } };
}

/** Text alone is sent as a string, which every provider takes. */
function contentOf(blocks: Part[]): Content {
  if (blocks.every(({ type }) => type === "text")) return textOf(blocks, "\n\n");
  return blocks.map((block) => {
    if (block.type === "text") return { type: "text", text: block.text };
    const from = source.safeParse(block.source).data;
    if (from?.type === "text") return { type: "text", text: from.data };
    const url = from?.type === "base64" ? `data:${from.media_type};base64,${from.data}` : from?.url;
    if (url && block.type === "image") return { type: "image_url", image_url: { url } };
    if (from?.type === "base64") return { type: "file", file: { filename: "document.pdf", file_data: url } };
    throw cannot("messages", `this ${block.type} block`);
  });
}
