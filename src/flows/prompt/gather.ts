import { findAgent } from "../../core/agents.ts";
import type { Context } from "../../core/context.ts";
import { namedDomains } from "../../core/domains.ts";
import type { Message } from "../../memory/conversations/messages.ts";
import { rankTopics } from "../../memory/conversations/topics/rank.ts";
import type { ScopeRequest } from "../../memory/corrections/index/scope.ts";
import { blocksForPrompt } from "../../memory/notes/blocks/read.ts";
import { recallNotes } from "../../memory/notes/recall.ts";
import { findPassages, withHeading } from "../../memory/wiki/passages.ts";
import { overrulerFor } from "../overrule.ts";
import type { FullContext } from "../runtime.ts";
import type { TimeBudget } from "../time-budget.ts";
import { withinVault } from "../wiki-corrections.ts";
import type { Memories } from "./memories.ts";
import type { Piece } from "./pack.ts";

/** More than this seldom bear on one question, and each that does not distracts the model. */
const MOST_NOTES = 10;
const MOST_PASSAGES = 5;

export interface Gathered {
  /** Most relevant first. A topic's or a message's `order` is its place in the conversation. */
  pieces: (Piece & { order?: number })[];
  degraded: boolean;
}

interface Sought extends ScopeRequest {
  query: string;
  instructions: readonly Message[];
  time: TimeBudget;
}

const NOTHING: Gathered = { pieces: [], degraded: false };

/**
 * The core blocks, and then what each memory holds on a query. Scores compare only within one search, so the memories
 * take turns: each one's best comes before any one's second.
 */
export async function gather(ctx: FullContext, sought: Sought, memories: Memories): Promise<Gathered> {
  const [blocks, ...found] = await Promise.all([
    blocksOf(ctx, memories),
    ...(sought.query.trim() ? [topicsOn, notesOn, passagesOn] : []).map((find) => find(ctx, sought, memories)),
  ]);
  const ranked = found.flatMap(({ pieces }) => pieces.map((piece, rank) => ({ piece, rank })));
  return {
    pieces: [
      ...blocks,
      ...sought.instructions.map(asBlock).reverse(),
      ...ranked.sort((a, b) => a.rank - b.rank).map(({ piece }) => piece),
    ],
    degraded: found.some(({ degraded }) => degraded),
  };
}

async function blocksOf(ctx: Context, { agent: name, subject, isAnonymous }: Memories): Promise<Piece[]> {
  const agent = name && (await findAgent(ctx, name));
  return (agent ? await blocksForPrompt(ctx, agent, { subject, isAnonymous }) : []).map((block) => ({
    kind: "block",
    id: block.label,
    text: block.text,
    attributes: { label: block.label, ...(block.subject && { for: "this user" }) },
  }));
}

function asBlock({ index, content }: Message): Gathered["pieces"][number] {
  return { kind: "block", id: "system", text: content, attributes: { label: "system" }, order: index + 1 };
}

async function topicsOn(ctx: Context, { query }: Sought, { session, subject }: Memories): Promise<Gathered> {
  return session ? rankTopics(ctx, session, { reader: subject, query, orNewest: true }) : NOTHING;
}

async function notesOn(ctx: Context, { query }: Sought, { agent, subject, isAnonymous }: Memories): Promise<Gathered> {
  if (!agent) return NOTHING;
  const { hits, degraded } = await recallNotes(ctx, { agent, query, limit: MOST_NOTES, subject, isAnonymous });
  const pieces = hits
    .filter(({ relevant }) => relevant)
    .map(
      ({ id, text, createdAt }): Piece => ({ kind: "note", id, text, attributes: { date: createdAt.slice(0, 10) } }),
    );
  return { pieces, degraded };
}

async function passagesOn(
  ctx: FullContext,
  { query, domain, attributes, time }: Sought,
  { vault, subject }: Memories,
): Promise<Gathered> {
  if (!vault) return NOTHING;
  const { passages, degraded } = await findPassages(ctx, vault, { query, limit: MOST_PASSAGES, subject });
  // A vault's own corrections overrule its pages, also for a request that is about another domain.
  const within = namedDomains(domain).filter((each) => vault.domains?.includes(each) ?? true);
  const scope = { domain: within.length > 0 ? within : undefined, attributes };
  const overruler = await overrulerFor(withinVault(ctx, vault), time, scope);
  const pieces = passages
    .filter(({ relevant }) => relevant)
    .map(
      (each): Piece => ({
        kind: "page",
        id: each.path,
        text: withHeading(each),
        attributes: { path: each.path },
        overruler,
      }),
    );
  return { pieces, degraded };
}
