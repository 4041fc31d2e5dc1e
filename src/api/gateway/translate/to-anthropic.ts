import { z } from "zod";
import { parseJson } from "../../../platform/json.ts";
import { parseInput } from "../../http/request.ts";
import type * as Anthropic from "../anthropic/schema.ts";
import type * as OpenAI from "../openai/schema.ts";
import { type Part, partsOf } from "../wire.ts";
import { untranslatable } from "./untranslatable.ts";

/** Anthropic's format requires a limit, and every model of theirs allows this one. */
const DEFAULT_MAX_TOKENS = 4096;
const TOOL_CHOICES: Record<string, string> = { auto: "auto", required: "any", none: "none" };
const JSON_ONLY = "Reply with one JSON object and nothing else.";

const named = z.looseObject({ name: z.string() });
const options = z.object({
  temperature: z.number().nullish(),
  tools: z.array(z.object({ type: z.string(), function: named.optional() })).nullish(),
  tool_choice: z.union([z.enum(["auto", "required", "none"]), z.object({ function: named })]).nullish(),
  response_format: z.object({ type: z.string(), json_schema: z.looseObject({}).optional() }).nullish(),
});
const image = z.object({ image_url: z.object({ url: z.string() }) });
const file = z.object({ file: z.object({ file_data: z.string() }) });

const cannot = (field: string, what: string) => untranslatable(field, what, "anthropic");

export function toAnthropicRequest(request: OpenAI.Request): Anthropic.Request {
  const { temperature, tools, tool_choice, response_format } = parseInput(options, request);
  if ((request.n ?? 1) > 1) throw cannot("n", "more than one answer");
  if (request.modalities?.includes("audio")) throw cannot("modalities", "audio");
  for (const field of ["logprobs", "functions", "web_search_options"]) if (request[field]) throw cannot(field, "it");

  // Only the opening instructions become `system`. Later ones stay in place, behind the cached part of the prompt.
  const opening = request.messages.findIndex(({ role }) => role !== "system" && role !== "developer");
  const system = request.messages.slice(0, Math.max(0, opening)).flatMap(blocksOf);
  if (response_format?.type === "json_object") system.push({ type: "text", text: JSON_ONLY });
  const schema = response_format?.json_schema?.schema;
  const choice =
    typeof tool_choice === "object" && tool_choice
      ? { type: "tool", name: tool_choice.function.name }
      : { type: TOOL_CHOICES[tool_choice ?? "auto"] };
  const isSerial = request.parallel_tool_calls === false && choice.type !== "none";
  return {
    model: request.model,
    stream: request.stream ?? undefined,
    max_tokens: request.max_completion_tokens ?? request.max_tokens ?? DEFAULT_MAX_TOKENS,
    system: system.length > 0 ? system : undefined,
    messages: turnsOf(request.messages.slice(Math.max(0, opening))),
    temperature: typeof temperature === "number" ? Math.min(temperature, 1) : undefined,
    top_p: request.top_p ?? undefined,
    stop_sequences: request.stop ? [request.stop].flat() : undefined,
    ...(schema !== undefined && { output_config: { format: { type: "json_schema", schema } } }),
    ...(tools?.length && {
      tools: tools.map(({ type, function: tool }) => {
        if (!tool) throw cannot("tools", `a tool of type ${type}`);
        const { name, description, parameters = { type: "object", properties: {} } } = tool;
        return { name, description, input_schema: parameters };
      }),
      tool_choice: { ...choice, ...(isSerial && { disable_parallel_tool_use: true }) },
    }),
  };
}

/** Neighbours of one role are joined, since the results of parallel tool calls must come in one message. */
function turnsOf(messages: OpenAI.Request["messages"]): Anthropic.Request["messages"] {
  const turns: { role: string; content: Part[] }[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content =
      message.role === "tool"
        ? [{ type: "tool_result", tool_use_id: message.tool_call_id, content: blocksOf(message) }]
        : [...blocksOf(message), ...(message.tool_calls ?? []).map(toolUseOf)];
    const previous = turns.at(-1);
    if (previous?.role === role) previous.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return turns;
}

export function toolUseOf({ id, function: call }: OpenAI.ToolCall): Part {
  return { type: "tool_use", id, name: call?.name, input: parseJson(call?.arguments ?? "") ?? {} };
}

function blocksOf({ content }: OpenAI.Said): Part[] {
  return partsOf(content).flatMap((part): Part[] => {
    if (part.type === "text")
      return part.text ? [{ type: "text", text: part.text, cache_control: part.cache_control }] : [];
    if (part.type === "refusal") return [{ type: "text", text: String(part.refusal) }];
    const [url, data] = [image.safeParse(part).data?.image_url.url, file.safeParse(part).data?.file.file_data];
    if (url) return [{ type: "image", source: sourceOf(url) }];
    if (data) return [{ type: "document", source: sourceOf(data) }];
    throw cannot("messages", `this ${part.type} part`);
  });
}

function sourceOf(url: string): object {
  const [prefix, media_type] = /^data:([^;,]{1,100});base64,/.exec(url) ?? [];
  return prefix ? { type: "base64", media_type, data: url.slice(prefix.length) } : { type: "url", url };
}
