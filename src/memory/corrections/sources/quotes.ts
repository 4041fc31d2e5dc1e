import { eq } from "drizzle-orm";
import { proposals, type QuotedPassage } from "../../../../drizzle/schema/proposals.ts";
import type { Source } from "../../../core/sources/source.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { paced } from "../../../platform/pace.ts";
import type { Correction } from "../correction.ts";
import type { ChangeSet } from "../lifecycle/change-set.ts";
import { markOf } from "./touch/page.ts";

export type Proposal = typeof proposals.$inferSelect;

/** Whether a version of a source has all of some passages. */
export type Says = (quoted: readonly QuotedPassage[]) => boolean;

export const WITHDRAWN = "Withdrawn, since its source no longer has the passage that it was proposed from.";

export function proposalsFrom(db: Sql, { sourceId }: Source): Promise<Proposal[]> {
  return db.select().from(proposals).where(eq(proposals.sourceId, sourceId));
}

export async function whatIsSaidIn(passages: readonly QuotedPassage[]): Promise<Says> {
  const marks = new Set<string>();
  for await (const passage of paced(passages)) marks.add(markOf(passage));
  return (quoted) => quoted.every((passage) => marks.has(markOf(passage)));
}

/**
 * Notes the proposals whose passage a source has lost, and withdraws those that still wait. Returns those. Were they
 * held, the passage's return would put into service what nobody has approved.
 */
export async function withdrawUnsaid(
  changes: ChangeSet,
  source: Source,
  waiting: readonly Correction[],
  says: Says,
): Promise<Set<Correction>> {
  const lapsed = new Set<string>();
  for await (const { correctionId, passages } of paced(await proposalsFrom(changes.tx, source))) {
    if (!says(passages)) lapsed.add(correctionId);
  }
  if (lapsed.size === 0) return new Set();
  await changes.tx
    .update(proposals)
    .set({ hasLapsed: true })
    .where(anyOf(proposals.correctionId, [...lapsed]));
  const withdrawn = waiting.filter(({ correctionId, status }) => lapsed.has(correctionId) && status !== "quarantined");
  for (const correction of withdrawn) {
    changes.apply(
      correction,
      "withdraw",
      { deprecatedAt: changes.now, deprecatedReason: WITHDRAWN },
      { reason: WITHDRAWN },
    );
  }
  return new Set(withdrawn);
}
