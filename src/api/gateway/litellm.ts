import { z } from "zod";
import { afterThoughts } from "../../client/answer-text.ts";
import { historyBefore, spokenIn } from "../../client/history.ts";
import { callLine } from "../../client/tool-calls.ts";
import { appSettingsOf } from "../../core/settings/apps.ts";
import { subject } from "../../core/subjects.ts";
import { type Asked, keepQuestion, questionOf } from "../../core/traffic/questions.ts";
import { queryFrom } from "../../flows/guarded-chat/turn.ts";
import type { FullContext } from "../../flows/runtime.ts";
import { checkAnswer } from "../../memory/corrections/check/request.ts";
import { type ScopeRequest, scopeRequest } from "../../memory/corrections/index/scope.ts";
import { serveContext } from "../../memory/corrections/retrieve/serve.ts";
import { sha256 } from "../../platform/digest.ts";
import { examinedText, optional } from "../../platform/text.ts";

const part = z.looseObject({ text: z.preprocess((text) => text ?? undefined, z.string().optional()).optional() });

/** Nothing is dropped or changed, since LiteLLM knows a message that we leave alone by its being the same. */
const message = z.looseObject({ role: z.string(), content: z.union([z.string(), z.array(part), z.null()]).optional() });

type Message = z.infer<typeof message>;

const toolCall = z.object({
  function: optional(z.object({ name: optional(z.string()), arguments: z.unknown().optional() })),
});

/** LiteLLM fails its user's call if we refuse ours. Claude Code's id, for one, is a JSON object of any length. */
const endUser = z
  .string()
  .transform((id) => subject.safeParse(id).data ?? `sha256:${sha256(id)}`)
  .describe("The `subject`. An id that cannot be one, as it is too long, becomes `sha256:` and its digest in hex.");

export const guardrailRequest = z.object({
  input_type: z.enum(["request", "response"]).describe("Before the model is called, or after."),
  texts: optional(z.array(z.string())).describe("Each text of the request, or of the response."),
  structured_messages: optional(z.array(message)).describe("The conversation, in OpenAI's format."),
  tool_calls: optional(z.array(toolCall)).describe("Those of a response are checked with its texts."),
  litellm_call_id: optional(z.string()),
  request_data: optional(z.object({ user_api_key_end_user_id: optional(endUser) })),
  additional_provider_specific_params: optional(z.object(scopeRequest.shape)),
});

export const guardrailReply = z.object({
  action: z.enum(["NONE", "GUARDRAIL_INTERVENED", "BLOCKED"]),
  texts: z.array(z.string()).optional().describe("The request's texts, with corrections added to the question."),
  structured_messages: z.array(message).optional().describe("The same, if Claude's earlier thoughts had to go too."),
  blocked_reason: z.string().optional().describe("The app's notice, with the approved facts."),
});

/** The operator's body limit bounds an answer here, and may be above that of `/check`. */
const anyLength = examinedText(Number.POSITIVE_INFINITY);

type GuardrailRequest = z.output<typeof guardrailRequest>;
type GuardrailReply = z.infer<typeof guardrailReply>;

/** Adds corrections to a request, or blocks a response. LiteLLM has no way to ask its model again. */
export function applyGuardrail(ctx: FullContext, request: GuardrailRequest): Promise<GuardrailReply> {
  return request.input_type === "request" ? addCorrections(ctx, request) : checkTexts(ctx, request);
}

async function addCorrections(ctx: FullContext, request: GuardrailRequest): Promise<GuardrailReply> {
  const { texts = [], litellm_call_id: callId } = request;
  const spoken = withoutSummaries(request);
  const last = lastUserTexts(spoken).at(-1);
  const position = texts.findLastIndex((text) => text !== "" && text === last);
  // Embeddings, speech and images come here too, with no conversation, and their text must stay as it is.
  if (position < 0) return { action: "NONE" };

  const asked = askedIn(spoken);
  const { context, observed } = await serveContext(ctx, { ...asked, ...scopeOf(request) });
  // LiteLLM sends an answer without its conversation, which tells what a short answer is about.
  if (callId) await keepQuestion(ctx, callId, asked, scopeOf(request).subject);
  if (observed) return { action: "NONE" };

  const guided = (text: string) => (context ? `${context}\n\n${text}` : text);
  const rewritten = withoutEarlierThoughts(request.structured_messages ?? [], guided);
  if (!context && !rewritten) return { action: "NONE" };
  return {
    action: "GUARDRAIL_INTERVENED",
    texts: texts.with(position, guided(texts[position] ?? "")),
    structured_messages: rewritten,
  };
}

/** LiteLLM shows the summary of a response's reasoning as a user's message, but does not list it among the texts. */
function withoutSummaries(request: GuardrailRequest): GuardrailRequest {
  const texts = new Set(request.texts);
  const isSummary = ({ role, content }: Message) =>
    role === "user" && typeof content === "string" && content !== "" && !texts.has(content);
  return { ...request, structured_messages: request.structured_messages?.filter((each) => !isSummary(each)) };
}

/**
 * Claude refuses a thought whose question has lost the guidance that it had. This hook never sees which thought came of
 * which guidance, so all of earlier turns go, as Claude allows. Undefined if there are none.
 */
function withoutEarlierThoughts(messages: Message[], guided: (text: string) => string): Message[] | undefined {
  const question = messages.findLastIndex(({ role }) => role === "user");
  const isThought = ({ type }: z.infer<typeof part>) => type === "thinking" || type === "redacted_thinking";
  const hasThoughts = ({ thinking_blocks: blocks, content }: Message) =>
    (Array.isArray(blocks) && blocks.length > 0) || (Array.isArray(content) && content.some(isThought));
  if (!messages.slice(0, question).some(hasThoughts)) return undefined;

  return messages.map((each, at) => {
    if (at === question) return { ...each, content: withLastText(each.content ?? "", guided) };
    if (at > question || !hasThoughts(each)) return each;
    const { thinking_blocks, reasoning_content, content, ...rest } = each;
    return { ...rest, content: Array.isArray(content) ? content.filter((block) => !isThought(block)) : content };
  });
}

function withLastText(content: NonNullable<Message["content"]>, change: (text: string) => string) {
  if (typeof content === "string") return change(content);
  const last = content.findLastIndex(({ text }) => typeof text === "string");
  return content.map((block, at) => (at === last ? { ...block, text: change(block.text ?? "") } : block));
}

async function checkTexts(ctx: FullContext, request: GuardrailRequest): Promise<GuardrailReply> {
  const calls = (request.tool_calls ?? []).map(({ function: call }) => callLine(call?.name, call?.arguments));
  const answer = anyLength.parse((request.texts ?? []).map(afterThoughts).join("\n\n") + calls.join(""));
  if (!answer.trim()) return { action: "NONE" };

  const callId = request.litellm_call_id;
  const asked = (callId && (await questionOf(ctx, callId))) || askedIn(request);
  const { ok, notice } = await checkAnswer(ctx, { answer, ...asked, ...scopeOf(request) });
  return ok || appSettingsOf(ctx).gatewayMode === "observe"
    ? { action: "NONE" }
    : { action: "BLOCKED", blocked_reason: notice };
}

function scopeOf(request: GuardrailRequest): ScopeRequest & { subject?: string } {
  return {
    ...request.additional_provider_specific_params,
    subject: request.request_data?.user_api_key_end_user_id,
  };
}

function askedIn({ structured_messages: messages = [] }: GuardrailRequest): Asked {
  const position = messages.findLastIndex(({ role }) => role === "user");
  const question = messages[position];
  return { query: question ? queryFrom(spokenIn(question)) : "", history: historyBefore(messages, position) };
}

function lastUserTexts({ structured_messages: messages }: GuardrailRequest): string[] {
  const content = messages?.findLast(({ role }) => role === "user")?.content ?? [];
  return typeof content === "string" ? [content] : content.flatMap((part) => part.text ?? []);
}
