import { findAgent } from "../../core/agents.ts";
import type { Context } from "../../core/context.ts";
import { rankTopics } from "../../memory/conversations/topics/rank.ts";
import { blocksForPrompt } from "../../memory/notes/blocks/read.ts";
import { recallNotes } from "../../memory/notes/recall.ts";
import { findPassages, withHeading } from "../../memory/wiki/passages.ts";
import type { Memories } from "./memories.ts";
import type { Piece } from "./pack.ts";

/** More than this seldom bear on one question, and each that does not distracts the model. */
const MOST_NOTES = 10;
const MOST_PASSAGES = 5;

export interface Gathered {
  /** Most relevant first. A topic's `order` is its place in the conversation. */
  pieces: (Piece & { order?: number })[];
  degraded: boolean;
}

const NOTHING: Gathered = { pieces: [], degraded: false };

/**
 * The core blocks, and then what each memory holds on a query. Scores compare only within one search, so the memories
 * take turns: each one's best comes before any one's second.
 */
export async function gather(ctx: Context, query: string, memories: Memories): Promise<Gathered> {
  const [blocks, ...found] = await Promise.all([
    blocksOf(ctx, memories),
    ...(query.trim() ? [topicsOn, notesOn, passagesOn] : []).map((find) => find(ctx, query, memories)),
  ]);
  const ranked = found.flatMap(({ pieces }) => pieces.map((piece, rank) => ({ piece, rank })));
  return {
    pieces: [...blocks, ...ranked.sort((a, b) => a.rank - b.rank).map(({ piece }) => piece)],
    degraded: found.some(({ degraded }) => degraded),
  };
}

async function blocksOf(ctx: Context, { agent: name, subject }: Memories): Promise<Piece[]> {
  const agent = name && (await findAgent(ctx, name));
  return (agent ? await blocksForPrompt(ctx, agent, subject) : []).map((block) => ({
    kind: "block",
    id: block.label,
    text: block.text,
    attributes: { label: block.label, ...(block.subject && { for: "this user" }) },
  }));
}

async function topicsOn(ctx: Context, query: string, { session, subject }: Memories): Promise<Gathered> {
  return session ? rankTopics(ctx, session, { reader: subject, query, orNewest: true }) : NOTHING;
}

async function notesOn(ctx: Context, query: string, { agent, subject }: Memories): Promise<Gathered> {
  if (!agent) return NOTHING;
  const { hits, degraded } = await recallNotes(ctx, { agent, query, limit: MOST_NOTES, subject });
  const pieces = hits
    .filter(({ relevant }) => relevant)
    .map(
      ({ id, text, createdAt }): Piece => ({ kind: "note", id, text, attributes: { date: createdAt.slice(0, 10) } }),
    );
  return { pieces, degraded };
}

async function passagesOn(ctx: Context, query: string, { vault, subject }: Memories): Promise<Gathered> {
  if (!vault) return NOTHING;
  const { passages, degraded } = await findPassages(ctx, vault, { query, limit: MOST_PASSAGES, subject });
  const pieces = passages
    .filter(({ relevant }) => relevant)
    .map((each): Piece => ({ kind: "page", id: each.path, text: withHeading(each), attributes: { path: each.path } }));
  return { pieces, degraded };
}
