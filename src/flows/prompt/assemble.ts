import { z } from "zod";
import { domainName, domainsToRead } from "../../core/domains.ts";
import type { Message } from "../../memory/conversations/messages.ts";
import type { Correction } from "../../memory/corrections/correction.ts";
import { findCorrections } from "../../memory/corrections/retrieve/find.ts";
import { DEFAULT_LIMIT, recordServing } from "../../memory/corrections/retrieve/serve.ts";
import { examinedText, MAX_QUERY, optional } from "../../platform/text.ts";
import { loadTokenCounter } from "../../platform/tokens.ts";
import { overrulerFor } from "../overrule.ts";
import type { FullContext } from "../runtime.ts";
import { gather } from "./gather.ts";
import { type Memories, memoriesToRead, memoryRequest } from "./memories.ts";
import { leftOutPart, type Packed, pack, promptPart, roomFor } from "./pack.ts";

/** Where nobody names a budget. It comes on top of the core blocks, which then are always in the prompt. */
const DEFAULT_TOKEN_BUDGET = 2000;

export const promptRequest = z.object({
  query: examinedText(MAX_QUERY).describe("The user's question.").meta({ example: "How much annual leave do I get?" }),
  domain: optional(domainName).describe("Whose corrections apply. Default: every domain that the key may read."),
  ...memoryRequest.shape,
});

export const promptReply = z.object({
  prompt: z.string().describe("Text to put next to the latest question. Empty when nothing went in."),
  tokenCount: z.int(),
  parts: z.array(promptPart).describe("What went in, in the prompt's order."),
  leftOut: z.array(leftOutPart).describe("What was found and did not go in."),
  notice: z.string().optional().describe("Present when the session is another subject's, and so was not used."),
  degraded: z.boolean().optional().describe("True: the embedding model was needed and gave no answer in time."),
});

export interface Asked {
  query: string;
  domain?: string | undefined;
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
  const { query, domain, alsoShown = [], instructions = [] } = asked;
  const domains = domainsToRead(ctx.caller, domain);
  const [found, gathered, overruler, countTokens] = await Promise.all([
    findCorrections(ctx, { query }, domains, DEFAULT_LIMIT),
    gather(ctx, { query, domain, instructions }, memories),
    overrulerFor(ctx, domain),
    loadTokenCounter(),
  ]);
  const { pieces } = gathered;
  const blocks = pieces.filter(({ kind }) => kind === "block");
  const packed = pack({
    corrections: [...new Set([...found.corrections, ...alsoShown.flatMap(overruler)])],
    pieces,
    overruler,
    countTokens,
    tokenBudget: memories.tokenBudget ?? DEFAULT_TOKEN_BUDGET + roomFor(blocks, overruler, countTokens),
    order: (a, b) => (a.order ?? 0) - (b.order ?? 0),
  });
  return { ...packed, found: found.corrections, degraded: found.degraded || gathered.degraded };
}

/** The same, recorded as the request's one query outcome. */
export async function servePrompt(ctx: FullContext, asked: Asked, memories: Memories): Promise<Assembled> {
  const assembled = await assemblePrompt(ctx, asked, memories);
  const { query, domain } = asked;
  await recordServing(ctx, { query, domain, subject: memories.subject }, assembled.found, assembled.corrections);
  return assembled;
}

export async function promptFor(
  ctx: FullContext,
  request: z.output<typeof promptRequest>,
): Promise<z.infer<typeof promptReply>> {
  const memories = await memoriesToRead(ctx, request);
  const { prompt, tokenCount, parts, leftOut, degraded } = await servePrompt(ctx, request, memories);
  const notice = memories.anothersSession && "The session belongs to another subject, so its memory was left out.";
  return { prompt, tokenCount, parts, leftOut, notice, degraded: degraded || undefined };
}
