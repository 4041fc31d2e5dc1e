import { checkAndRecord } from "../../memory/corrections/check/request.ts";
import type { Correction } from "../../memory/corrections/correction.ts";
import { renderPrompt } from "../../memory/corrections/retrieve/prompt.ts";
import { DEFAULT_LIMIT, serveContext } from "../../memory/corrections/retrieve/serve.ts";
import { asData } from "../../platform/models/prompt-data.ts";
import { MAX_QUERY, storable } from "../../platform/text.ts";
import { servePrompt } from "../prompt/assemble.ts";
import { drawsOnMemory } from "../prompt/memories.ts";
import type { FullContext } from "../runtime.ts";
import type { Chat } from "./chat.ts";
import { unescaped } from "./json-escapes.ts";

const RETRY = "Your first draft repeated a known mistake and was withheld. Answer again, and do not mention the draft.";
const RESUME =
  "The user has already seen the text in <sent>. Begin your answer with exactly that text, and go on from there.";
const NOTICE = "This answer was withheld because it repeated a known mistake.";

/** A first answer seldom makes more mistakes than this, and each costs the second prompt its tokens. */
const MOST_CONSTRAINTS = 4 * DEFAULT_LIMIT;

/** One question on its way through the loop. */
export interface Turn<Reply> extends Chat<Reply>, Progress {}

interface Progress {
  ctx: FullContext;
  /** The question, as it is searched and checked. */
  query: string;
  /** The ids of the corrections that bear on the question. */
  served: string[];
  /** All that Errata adds to the prompt. */
  guidance: string;
  /** Of the first answer that was blocked, by which that block can be reported as wrong. */
  checkId?: string;
}

/** Finds what the model should be told, and records the turn's one query outcome. */
export async function beginTurn<Given extends Chat<unknown>>(ctx: FullContext, chat: Given): Promise<Given & Progress> {
  const query = queryFrom(chat.question);
  const { corrections, prompt } = await promptOn(ctx, query, chat);
  return { ...chat, ctx, query, served: idsOf(corrections), guidance: chat.isObserved ? "" : prompt };
}

async function promptOn(ctx: FullContext, query: string, { domain, memories, alsoShown, instructions }: Chat<unknown>) {
  const { subject, tokenBudget } = memories;
  if (drawsOnMemory(memories)) return servePrompt(ctx, { query, domain, alsoShown, instructions }, memories);
  // Corrections alone need no tokenizer, unless there is a budget.
  const { corrections, context } = await serveContext(ctx, { query, domain, subject, tokenBudget });
  return { corrections, prompt: context };
}

/** The corrections that a generated answer goes against, recorded as its one check outcome. */
export async function mistakesIn<Reply>(turn: Turn<Reply>, text: string): Promise<Correction[]> {
  if (!text.trim()) return [];
  const { ctx, query, domain } = turn;
  const { subject } = turn.memories;
  const answer = unescaped(text).toWellFormed();
  const { mistakes, checkId } = await checkAndRecord(ctx, { answer, query, domain, subject });
  if (mistakes.length > 0) turn.checkId ??= checkId;
  return mistakes;
}

/** Asks again, bound by the right facts. The blocked draft is left out, since a model tends to copy what it is shown. */
export function regenerate<Reply>(
  { model, guidance }: Turn<Reply>,
  mistakes: readonly Correction[],
  sent = "",
): Promise<Reply> {
  const constraints = renderPrompt([...new Set(mistakes)].slice(0, MOST_CONSTRAINTS));
  const resume = sent.trim() && `${RESUME}\n${asData("sent", sent)}`;
  return model.complete([guidance, RETRY, constraints, resume].filter(Boolean).join("\n\n"));
}

export function noticeFor({ isStructured }: { isStructured: boolean }): string {
  return isStructured ? "" : NOTICE;
}

export function idsOf(corrections: readonly { correctionId: string }[]): string[] {
  return [...new Set(corrections.map(({ correctionId }) => correctionId))];
}

/** Where a user pastes a long document, the question stands before it or after it. */
export function queryFrom(text: string): string {
  const half = MAX_QUERY / 2 - 1;
  const query = text.length > MAX_QUERY ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
  return storable(query);
}
