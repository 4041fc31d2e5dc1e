import { domainsToRead } from "../../core/domains.ts";
import { checkIdOf } from "../../core/outcomes/check-id.ts";
import { recordOutcome } from "../../core/outcomes/record.ts";
import { settingsOf } from "../../core/settings/settings.ts";
import type { Correction } from "../../memory/corrections/correction.ts";
import { verdictOn } from "../../memory/corrections/serving/check.ts";
import { renderPrompt } from "../../memory/corrections/serving/prompt.ts";
import { DEFAULT_LIMIT, serveContext } from "../../memory/corrections/serving/serve.ts";
import { asData } from "../../platform/models/prompt-data.ts";
import { MAX_QUERY } from "../../platform/text.ts";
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
export interface Turn<Reply, Event> extends Chat<Reply, Event> {
  ctx: FullContext;
  /** Outcomes are recorded, and neither the request nor the reply is changed. */
  isObserved: boolean;
  /** The ids of the corrections that bear on the question. */
  served: string[];
  /** All that Errata adds to the prompt. */
  guidance: string;
  /** Of the first answer that was blocked, by which that block can be reported as wrong. */
  checkId?: string;
}

/** Finds what the model should be told, and records the turn's one query outcome. */
export async function beginTurn<Reply, Event>(ctx: FullContext, chat: Chat<Reply, Event>): Promise<Turn<Reply, Event>> {
  const { domain, subject } = chat;
  domainsToRead(ctx.caller, domain);
  const isObserved = settingsOf(ctx.tenant).gatewayMode === "observe";
  const question = queryFrom(chat.question);
  const turn = { ...chat, question, ctx, isObserved, served: [], guidance: "" };
  if (!question.trim()) {
    recordOutcome(ctx, { kind: "empty", domain, subject });
    return turn;
  }
  const { corrections, context } = await serveContext(ctx, { query: question, domain, subject });
  return { ...turn, served: idsOf(corrections), guidance: isObserved ? "" : context };
}

/** The corrections that a generated answer goes against, recorded as its one check outcome. */
export async function mistakesIn<Reply, Event>(turn: Turn<Reply, Event>, text: string): Promise<Correction[]> {
  if (!text.trim()) return [];
  const { ctx, question: query, domain, subject } = turn;
  const answer = unescaped(text).toWellFormed();
  const { blocks } = await verdictOn(ctx, { answer, query, domain });
  const corrections = blocks.map(({ claim }) => claim);
  const kind = corrections.length > 0 ? "block" : "pass";
  const checkedAt = recordOutcome(ctx, { kind, domain, subject, query, answer, corrections });
  if (kind === "block") turn.checkId ??= checkIdOf({ checkedAt, requestId: ctx.requestId });
  return corrections;
}

/** Asks again, bound by the right facts. The blocked draft is left out, since a model tends to copy what it is shown. */
export function regenerate<Reply, Event>(
  { model, guidance }: Turn<Reply, Event>,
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
  return query.toWellFormed().replaceAll("\0", "\uFFFD");
}
