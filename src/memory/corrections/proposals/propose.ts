import { and, eq } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { proposals, type QuotedPassage } from "../../../../drizzle/schema/proposals.ts";
import { sources } from "../../../../drizzle/schema/sources.ts";
import { withoutModel } from "../../../core/models/degrade.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import type { Source } from "../../../core/sources/source.ts";
import { passagesOf, versionOf } from "../../../core/sources/versions.ts";
import { anyOf, insertMany } from "../../../platform/database/bulk.ts";
import type { Passage } from "../../../platform/documents/document.ts";
import { Refusal } from "../../../platform/errors.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { type ChangeSet, changeCorrections } from "../lifecycle/change-set.ts";
import { draftOf } from "../lifecycle/draft.ts";
import { freeIdFor } from "../lifecycle/submit.ts";
import { type Proposal, proposalsFrom, WITHDRAWN, whatIsSaidIn } from "../sources/quotes.ts";
import { markOf } from "../sources/touch/page.ts";
import { findByModel, partsOf } from "./by-model.ts";
import { findByRules } from "./by-rules.ts";
import { articleOf, type Candidate, withOwnQuestions } from "./candidate.ts";

export const FACTS_PER_PAGE = 20;
/** The rest of a longer source is read by the rules. */
const MOST_MODEL_CALLS = 5;
/** About 300 printed pages. */
const MOST_PASSAGES = 10_000;
const PROPOSER = "errata";

export interface Wanted {
  domain: string;
  /** Of the source as it now reads, counting those that were proposed before. */
  maxFacts: number;
  /** New ones, where something else bounds them too. */
  room?: number;
  crawlId?: string;
  signal?: AbortSignal;
}

export interface Proposed {
  correctionIds: string[];
  /** There may be more than there was room for. */
  hasMore: boolean;
  /** The chat model failed, and the rules stood in. */
  degraded: boolean;
}

/** Suggests the facts that a source's current version states. Undefined if Errata keeps no text of that. */
export async function proposeFacts(
  ctx: CorrectionsContext,
  source: Source,
  wanted: Wanted,
): Promise<Proposed | undefined> {
  const version = await versionOf(ctx.db, source, source.hash);
  const passages = await passagesOf(version);
  if (!version || !passages) return undefined;
  const says = await whatIsSaidIn(passages);
  const earlier = await proposalsFrom(ctx.db, source);
  const isFull = earlier.filter((each) => says(each.passages)).length >= wanted.maxFacts;
  const article = isFull ? [] : articleOf(passages, version.isHtml).slice(0, MOST_PASSAGES);
  const { candidates, degraded } = await candidatesIn(ctx, article, wanted);
  // Most pages have nothing new, and must not send every replica to look for changes.
  if (candidates.length === 0 && !earlier.some(({ hasLapsed }) => hasLapsed)) {
    return { correctionIds: [], hasMore: isFull, degraded };
  }

  return changeCorrections(ctx, async (changes) => {
    const isAsRead = and(eq(sources.sourceId, source.sourceId), eq(sources.hash, version.hash));
    if ((await changes.tx.$count(sources, isAsRead)) === 0) {
      throw new Refusal("unavailable", "The source was changed while it was being read. Ask again.");
    }
    const all = await proposalsFrom(changes.tx, source);
    const standing = all.filter((each) => says(each.passages));
    const renewed = await proposeAgain(changes, standing, version.hash);
    const room = Math.min(wanted.maxFacts - standing.length, wanted.room ?? Infinity);
    const fresh = newValuesFirst(uncited(withOwnQuestions(candidates), standing), all);
    const { added, hasMore } = await add(changes, source, fresh, { ...wanted, room });
    return { correctionIds: [...renewed, ...added], hasMore: hasMore || isFull, degraded };
  });
}

async function candidatesIn(ctx: CorrectionsContext, article: Passage[], { signal }: Wanted) {
  const candidates: Candidate[] = [];
  const read = new Set<Passage>();
  let degraded = false;
  for (const part of chatModelOf(ctx, "llm") ? partsOf(article).slice(0, MOST_MODEL_CALLS) : []) {
    const found = await findByModel(ctx, part, signal).catch(withoutModel(ctx, "propose"));
    degraded = found === undefined;
    if (!found) break;
    candidates.push(...found);
    // A small model may misquote every fact, and must not leave a page worse off than no model would.
    if (found.length > 0) for (const passage of part) read.add(passage);
  }
  signal?.throwIfAborted();
  const byRules = read.size < article.length ? await findByRules(article) : [];
  return {
    candidates: [...candidates, ...byRules.filter((each) => !each.passages.some((one) => read.has(one)))],
    degraded,
  };
}

/** A passage that has been proposed has had its turn, whatever the reviewer made of it and however it is worded now. */
function uncited(candidates: readonly Candidate[], standing: readonly Proposal[]): Candidate[] {
  const cited = new Set(standing.flatMap(({ passages }) => passages.map(markOf)));
  return candidates.filter(({ passages }) => !passages.every((passage) => cited.has(markOf(passage))));
}

/** What stands where a proposal's passage stood must not lose its place to the rest of a long page. */
function newValuesFirst(candidates: readonly Candidate[], earlier: readonly Proposal[]): Candidate[] {
  const placeOf = ([first]: readonly QuotedPassage[]) => JSON.stringify([first?.headings.at(-1), first?.labels]);
  const vacated = new Set(earlier.flatMap(({ hasLapsed, passages }) => (hasLapsed ? placeOf(passages) : [])));
  const rank = ({ passages }: Candidate) => Number(!vacated.has(placeOf(passages)));
  return candidates.toSorted((a, b) => rank(a) - rank(b));
}

/** Of those whose passage has come back, the ones that left review or service only for its having gone. */
async function proposeAgain(changes: ChangeSet, standing: readonly Proposal[], sourceHash: string): Promise<string[]> {
  const ids = standing.flatMap(({ correctionId, hasLapsed }) => (hasLapsed ? correctionId : []));
  if (ids.length === 0) return [];
  await changes.tx.update(proposals).set({ hasLapsed: false }).where(anyOf(proposals.correctionId, ids));
  const gaveWay = ({ status, staleness, replacedBy, deprecatedReason }: Correction) =>
    status === "deprecated" ? deprecatedReason === WITHDRAWN : replacedBy !== null || staleness === "source_changed";
  const waiting = {
    sourceHash,
    staleness: "fresh",
    replacedBy: null,
    deprecatedAt: null,
    deprecatedReason: null,
  } as const;
  return (await changes.load(anyOf(corrections.correctionId, ids)))
    .filter(gaveWay)
    .map((each) => changes.apply(each, "defer", waiting, { reason: "Its source has its passage again." }).correctionId);
}

/** One that the tenant already has, in any status, stays as it is. */
async function add(
  changes: ChangeSet,
  source: Source,
  candidates: readonly Candidate[],
  wanted: Wanted & { room: number },
) {
  const { domain, room, crawlId = null } = wanted;
  const cited = {
    domain,
    source: source.ref,
    sourceHash: source.hash ?? undefined,
    by: PROPOSER,
    role: "customer",
  } as const;
  const drafted = candidates.map(({ passages, ...texts }) => ({
    draft: draftOf(changes.caller, { ...texts, ...cited }),
    passages: passages.map(({ headings, labels, text }) => ({ headings: headings.slice(-1), labels, text })),
  }));
  await changes.loadTwinsOf(drafted.map(({ draft }) => draft));

  const rows: (typeof proposals.$inferInsert)[] = [];
  for (const { draft, passages } of drafted) {
    if (rows.length >= room) break;
    if (changes.sameAs(draft)) continue;
    const { correctionId } = changes.add(
      { ...draft, correctionId: freeIdFor(changes, draft) },
      { actor: { name: PROPOSER } },
    );
    // A millisecond apart, so that they are listed in this order.
    const proposedAt = new Date(Date.parse(changes.now) + rows.length).toISOString();
    rows.push({ correctionId, sourceId: source.sourceId, crawlId, passages, proposedAt });
  }
  await insertMany(changes.tx, proposals, rows);
  return { added: rows.map((row) => row.correctionId), hasMore: drafted.some(({ draft }) => !changes.sameAs(draft)) };
}
