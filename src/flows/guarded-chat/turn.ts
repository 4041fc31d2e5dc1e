import { type CheckedAnswer, RequestChecks } from "../../memory/corrections/check/request-checks.ts";
import type { Correction } from "../../memory/corrections/correction.ts";
import type { UnknownDomain } from "../../memory/corrections/index/used-domains.ts";
import { shownTo } from "../../memory/corrections/public-part.ts";
import { renderPrompt } from "../../memory/corrections/retrieve/prompt.ts";
import { DEFAULT_LIMIT, serveContext } from "../../memory/corrections/retrieve/serve.ts";
import { asData } from "../../platform/models/prompt-data.ts";
import { MAX_QUERY, storable } from "../../platform/text.ts";
import { idsOf } from "../overrule.ts";
import { servePrompt } from "../prompt/assemble.ts";
import { historyFor } from "../prompt/history.ts";
import { drawsOnMemory } from "../prompt/memories.ts";
import type { FullContext } from "../runtime.ts";
import type { Ask, Chat, Format, Model } from "./chat.ts";
import { afterThoughts } from "./thoughts.ts";

const RETRY = "Your first draft repeated a known mistake and was withheld. Answer again, and do not mention the draft.";
const RESUME =
  "The user has already seen the text in <sent>. Begin your answer with exactly that text, and go on from there.";

/** A first answer seldom makes more mistakes than this, and each costs the second prompt its tokens. */
const MOST_CONSTRAINTS = 4 * DEFAULT_LIMIT;

/** One question on its way through the loop. */
export interface Turn<Reply> extends Chat<Reply>, Progress {}

/** A turn whose model and format can stream. */
export interface StreamedTurn<Reply, Event> extends Turn<Reply>, Ask {
  format: Format<Reply, Event>;
  model: Model<Reply, Event>;
}

interface Progress {
  ctx: FullContext;
  /** The question, as it is searched and checked. */
  query: string;
  /** The ids of the corrections that bear on the question. */
  served: string[];
  /** All that Errata adds to the prompt. */
  guidance: string;
  /** A model that should have helped to make it did not. */
  isGuidanceDegraded: boolean;
  unknownDomains?: UnknownDomain[];
  checks: RequestChecks;
}

/** Finds what the model should be told, and records the turn's one query outcome. */
export async function beginTurn<Given extends Chat<unknown>>(ctx: FullContext, chat: Given): Promise<Given & Progress> {
  const query = queryFrom(chat.question);
  const history = await historyFor(ctx, chat.history, chat.memories);
  const { corrections, prompt, degraded = false } = await promptOn(ctx, query, { ...chat, history });
  const guidance = chat.isObserved ? "" : prompt;
  const { domain, attributes, memories } = chat;
  const checks = new RequestChecks(ctx, { query, history, domain, attributes, subject: memories.subject });
  const notice = await ctx.indexes.noticeOf(ctx, domain);
  return {
    ...chat,
    ctx,
    query,
    history,
    served: idsOf(corrections),
    guidance,
    isGuidanceDegraded: degraded,
    checks,
    ...notice,
  };
}

async function promptOn(ctx: FullContext, query: string, chat: Chat<unknown>) {
  const { history, domain, attributes, memories, alsoShown, instructions } = chat;
  const asked = { query, history, domain, attributes };
  const { subject, tokenBudget } = memories;
  if (drawsOnMemory(memories)) return servePrompt(ctx, { ...asked, alsoShown, instructions }, memories);
  // Corrections alone need no tokenizer, unless there is a budget.
  const { corrections, context, degraded } = await serveContext(ctx, { ...asked, subject, tokenBudget });
  return { corrections, prompt: context, degraded };
}

/** What each answer of a reply says to the user. */
export function answersOf<Reply>({ format }: Turn<Reply>, reply: Reply): string[] {
  return format.answersIn(reply).map(afterThoughts);
}

/** What the check made of a generated answer. */
export interface Checked {
  /** The corrections that it goes against. */
  mistakes: Correction[];
  /** Those that it may go against. */
  unsure: Correction[];
  degraded?: true | undefined;
}

/** Checks an answer, which is its text and then its tool calls. */
export async function check<Reply>(turn: Turn<Reply>, answer: string): Promise<Checked> {
  return answer.trim() ? checkedOf(await turn.checks.check(answer.toWellFormed())) : BLANK;
}

/** The same for all the answers of one reply. */
export async function checkAll<Reply>(turn: Turn<Reply>, answers: readonly string[]): Promise<Checked[]> {
  const said = answers.filter((answer) => answer.trim());
  const checked = (await turn.checks.checkAll(said.map((answer) => answer.toWellFormed()))).map(checkedOf);
  return answers.map((answer) => checked[said.indexOf(answer)] ?? BLANK);
}

const BLANK: Checked = { mistakes: [], unsure: [] };

function checkedOf({ verdict, mistakes }: CheckedAnswer): Checked {
  return {
    mistakes,
    unsure: verdict.warnings.filter(({ doubt }) => doubt === "unsure").map(({ correction }) => correction),
    degraded: verdict.degraded || undefined,
  };
}

/** Asks again, bound by the right facts. The blocked draft is left out, since a model tends to copy what it is shown. */
export function regenerate<Reply>(turn: Turn<Reply>, mistakes: readonly Correction[], sent = ""): Promise<Reply> {
  const resume = sent.trim() && `${RESUME}\n${asData("sent", sent)}`;
  return completeWith(turn, [RETRY, constraintsOf(turn, mistakes), resume]);
}

/** Asks again with more corrections in view. The model is not told of a mistake, since it may have made none. */
export function reconsider<Reply>(turn: Turn<Reply>, corrections: readonly Correction[]): Promise<Reply> {
  return completeWith(turn, [constraintsOf(turn, corrections)]);
}

/** For a second call whose failure the client is not told of. */
export function passingOver({ ctx }: Progress, what: string): (error: unknown) => undefined {
  return (error) => {
    // Only its name, since a provider's message may quote the user.
    const failure = error instanceof Error ? error.name : undefined;
    ctx.log.warn({ failure, requestId: ctx.requestId }, `${what} got no second answer`);
  };
}

function completeWith<Reply>({ model, guidance }: Turn<Reply>, added: readonly string[]): Promise<Reply> {
  return model.complete([guidance, ...added].filter(Boolean).join("\n\n"));
}

function constraintsOf({ ctx }: Progress, corrections: readonly Correction[]): string {
  return renderPrompt([...new Set(corrections)].slice(0, MOST_CONSTRAINTS).map((each) => shownTo(ctx.caller, each)));
}

/** Where a user pastes a long document, the question stands before it or after it. */
export function queryFrom(text: string): string {
  const half = MAX_QUERY / 2 - 1;
  const query = text.length > MAX_QUERY ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
  return storable(query);
}
