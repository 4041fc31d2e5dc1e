import { z } from "zod";
import { agentName } from "../../core/agents.ts";
import { domainNames } from "../../core/domains.ts";
import { assemblePrompt, promptFor, promptReply, promptRequest } from "../../flows/prompt/assemble.ts";
import * as invoking from "../../flows/prompt/invoke.ts";
import { attributes } from "../../memory/corrections/audience.ts";
import { optional } from "../../platform/text.ts";
import { operation } from "../operation.ts";

export const prompt = operation({
  summary: "Get corrections, core blocks, topics, notes and wiki passages as one prompt, within a token budget",
  description: "A customer key may not name an agent, a session or a vault.",
  method: "post",
  path: "/prompt",
  role: "customer",
  input: promptRequest,
  output: promptReply,
  readOnly: true,
  handle: promptFor,
});

/** A query string has only text. What is no list or object is left for the schema to take or refuse. */
function fromJson(given: unknown): unknown {
  try {
    return typeof given === "string" && /^[[{]/.test(given) ? JSON.parse(given) : given;
  } catch {
    return given;
  }
}

export const agentPrompt = operation({
  summary: "Get an agent's core blocks as a prompt, with the corrections that overrule them",
  method: "get",
  path: "/agents/:agent/prompt",
  role: "agent",
  input: z.object({
    agent: agentName,
    subject: promptRequest.shape.subject.describe("Also use this end user's own blocks."),
    domain: optional(z.preprocess(fromJson, domainNames)).describe(
      "One domain, or a JSON list. Default: every domain that the key may read.",
    ),
    attributes: optional(z.preprocess(fromJson, attributes)).describe("Who is asking, as a JSON object."),
    tokenBudget: optional(z.coerce.number<number>().int().min(0)).describe("Default: as much as the blocks take."),
  }),
  output: promptReply.pick({
    prompt: true,
    tokenCount: true,
    parts: true,
    leftOut: true,
    degraded: true,
    unknownDomains: true,
  }),
  async handle(ctx, { domain, attributes, ...memories }) {
    const { prompt, tokenCount, parts, leftOut, degraded } = await assemblePrompt(
      ctx,
      { query: "", domain, attributes },
      memories,
    );
    return {
      prompt,
      tokenCount,
      parts,
      leftOut,
      degraded: degraded || undefined,
      ...(await ctx.indexes.noticeOf(ctx, domain)),
    };
  },
});

export const invokeSession = operation({
  summary: "Have the chat model answer a message from a session's memory, guarded by corrections",
  description: "The message and the answer are stored together. If the model fails, neither is.",
  method: "post",
  path: "/sessions/:sessionId/invoke",
  role: "agent",
  input: invoking.invokeRequest,
  output: invoking.invokeReply,
  creates: true,
  handle: invoking.invoke,
});
