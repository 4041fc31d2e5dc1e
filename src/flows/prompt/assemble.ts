import { z } from "zod";
import type { Message } from "../../memory/conversations/messages.ts";
import type { Correction } from "../../memory/corrections/correction.ts";
import { type ScopeRequest, scopeRequest, servingScope } from "../../memory/corrections/index/scope.ts";
import { domainNotice } from "../../memory/corrections/index/used-domains.ts";
import { findCorrections } from "../../memory/corrections/retrieve/find.ts";
import { DEFAULT_LIMIT, recordServing } from "../../memory/corrections/retrieve/serve.ts";
import { examinedText, MAX_QUERY } from "../../platform/text.ts";
import { loadTokenCounter } from "../../platform/tokens.ts";
import { history, type Turn } from "../../text/conversation.ts";
import { overrulerFor } from "../overrule.ts";
import type { FullContext } from "../runtime.ts";
import { TimeBudget } from "../time-budget.ts";
import { gather } from "./gather.ts";
import { historyFor } from "./history.ts";
import { type Memories, memoriesToRead, memoryRequest } from "./memories.ts";
import { leftOutPart, type Packed, promptPart, roomFor } from "./pack.ts";
import { packJudged } from "./pack-judged.ts";

/** Where nobody names a budget. It comes on top of the core blocks, which then are always in the prompt. */
const DEFAULT_TOKEN_BUDGET = 2000;

export const promptRequest = z.object({
  query: examinedText(MAX_QUERY).describe("The user's question.").meta({ example: "How much annual leave do I get?" }),
  history: history.describe(
    "The turns before `query`, oldest first. Default: the latest of the session in `sessionId`.",
  ),
  ...scopeRequest.shape,
  ...memoryRequest.shape,
});

export const promptReply = z.object({
  prompt: z.string().describe("Text to put next to the latest question. Empty when nothing went in."),
  tokenCount: z.int(),
  parts: z.array(promptPart).describe("What went in, in the prompt's order."),
  leftOut: z.array(leftOutPart).describe("What was found and did not go in."),
  notice: z.string().optional().describe("Present when the session is another subject's, and so was not used."),
  degraded: z
    .boolean()
    .optional()
    .describe("True: a model gave no answer in time, so words alone searched or judged some memory."),
  ...domainNotice.shape,
});

export interface Asked extends ScopeRequest {
  query: string;
  history?: readonly Turn[] | undefined;
  /** Other stored texts that the model will be shown, so that what overrules them goes in too. */
  alsoShown?: readonly string[] | undefined;
  /** A session's system messages, oldest first. They stand with the core blocks, after them. */
  instructions?: readonly Message[] | undefined;
}

export interface Assembled extends Packed {
  /** The corrections that bear on the query, whether or not they fitted. */
  found: Correction[];
  degraded: boolean;
}

/** Puts corrections and all the memories into one budget. It records no outcome. */
export async function assemblePrompt(ctx: FullContext, asked: Asked, memories: Memories): Promise<Assembled> {
  const { query, history, domain, attributes, alsoShown = [], instructions = [] } = asked;
  const scope = servingScope(ctx.caller, asked);
  const time = new TimeBudget(ctx);
  const [found, gathered, overruler, countTokens] = await Promise.all([
    findCorrections(ctx, { query, history }, scope, DEFAULT_LIMIT),
    gather(ctx, { query, domain, attributes, instructions, time }, memories),
    overrulerFor(ctx, time, asked),
    loadTokenCounter(),
  ]);
  const { pieces } = gathered;
  const corrections = [...found.corrections];
  for (const text of alsoShown) corrections.push(...(await overruler(text)));

  let { tokenBudget } = memories;
  if (tokenBudget === undefined) {
    const blocks = pieces.filter(({ kind }) => kind === "block");
    for (const block of blocks) block.overruling = await overruler(block.text);
    tokenBudget = DEFAULT_TOKEN_BUDGET + roomFor(blocks, countTokens);
  }
  const packed = await packJudged(
    {
      corrections: [...new Set([...corrections, ...found.always])],
      pieces,
      countTokens,
      tokenBudget,
      order: (a, b) => (a.order ?? 0) - (b.order ?? 0),
    },
    overruler,
  );
  return { ...packed, found: found.corrections, degraded: found.degraded || gathered.degraded || time.degraded };
}

/** The same, recorded as the request's one query outcome. */
export async function servePrompt(ctx: FullContext, asked: Asked, memories: Memories): Promise<Assembled> {
  const assembled = await assemblePrompt(ctx, asked, memories);
  recordServing(ctx, { ...asked, subject: memories.subject }, assembled.found, assembled.corrections);
  return assembled;
}

export async function promptFor(
  ctx: FullContext,
  request: z.output<typeof promptRequest>,
): Promise<z.infer<typeof promptReply>> {
  const memories = await memoriesToRead(ctx, request);
  const history = await historyFor(ctx, request.history ?? undefined, memories);
  const { prompt, tokenCount, parts, leftOut, degraded } = await servePrompt(ctx, { ...request, history }, memories);
  const notice = memories.anothersSession && "The session belongs to another subject, so its memory was left out.";
  const unknown = await ctx.indexes.noticeOf(ctx, request.domain);
  return { prompt, tokenCount, parts, leftOut, notice, degraded: degraded || undefined, ...unknown };
}
