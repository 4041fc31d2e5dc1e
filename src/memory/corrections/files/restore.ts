import type { Findings } from "../../../platform/files/findings.ts";
import { judgeAgainst } from "../check/judge-answer.ts";
import { correctsNothing } from "../claim/reading.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, decidedAt, hasExpired } from "../correction.ts";
import type { Cause, ChangeSet } from "../lifecycle/change-set.ts";
import { isLayering } from "../lifecycle/precedence.ts";
import { freeIdFor } from "../lifecycle/submit.ts";
import { meetingsIn, supersede, takePlace } from "../lifecycle/supersede.ts";
import { sharedTimeout } from "../retrieve/locate.ts";
import type { Entry } from "./entry.ts";

interface ThisImport {
  /** The ids that it has stored so far. */
  added: ReadonlySet<string>;
  /** Whether the file says that one of two overrides the other. */
  areLayered(a: string, b: string): boolean;
}

/** Stores a record as it is, unless that would have the tenant block one of its own right answers. */
export async function restore(
  changes: ChangeSet,
  entry: Entry,
  { added, areLayered }: ThisImport,
  findings: Findings,
  blockersOf: Blockers,
): Promise<Correction> {
  const record = { ...entry.correction, correctionId: freeIdFor(changes, entry.correction) };
  const add = (altered: Partial<Correction> = {}, reason?: string) => {
    if (reason) findings.warn(entry.place, `${record.correctionId} ${reason}`);
    const cause: Cause = { reason: reason && `It ${reason}` };
    return changes.add({ ...record, ...altered }, cause, "imported");
  };

  if (record.status !== "active" || hasExpired(record, changes.now)) return add();
  if (correctsNothing(record)) {
    return add({ status: "quarantined", reviewReason: null }, "is quarantined, as its two texts say the same.");
  }
  const meetings = meetingsIn(changes, record);
  const layers = meetings.filter(isLayering);
  const enter = (altered: Partial<Correction> = {}, reason?: string) =>
    layers.length === 0
      ? add(altered, reason)
      : takePlace(changes, record, layers, {}, (placed) => add({ ...placed, ...altered }, reason));
  const rivals = meetings
    .filter((meeting) => !isLayering(meeting))
    .map(({ rival }) => rival)
    .filter(({ correctionId }) => !(added.has(correctionId) && areLayered(correctionId, record.correctionId)));
  if (rivals.length === 0) return enter();

  const blocksRecord = await blockersOf(record, rivals);
  const outdated: Correction[] = [];
  for (const rival of rivals) if ((await blockersOf(rival, [record])).length > 0) outdated.push(rival);
  // Where each calls the other wrong, the later one is the last word.
  const wiser = blocksRecord.find((rival) => !outdated.includes(rival) || decidedAt(rival) > decidedAt(record));
  if (wiser) {
    const waiting = { status: "suggested", staleness: "conflict", reviewReason: null } as const;
    return add(waiting, `waits for approval, as ${wiser.correctionId} knows its answer to be wrong.`);
  }
  if (outdated.length > 0) {
    const reason = `replaces ${idsOf(outdated)}, whose answer it knows to be wrong.`;
    return supersede(changes, record, {}, (inService) => add(inService, reason));
  }

  const unreviewed = rivals.filter((rival) => !(entry.reviewed && added.has(rival.correctionId)));
  if (unreviewed.length === 0) return enter();
  for (const rival of unreviewed.filter(({ reviewReason }) => reviewReason === null)) {
    changes.apply(
      rival,
      "flag",
      { reviewReason: "rival" },
      { reason: `${record.correctionId} is about the same thing.` },
    );
  }
  return enter(
    { reviewReason: "rival" },
    `is listed for review, as it is about the same thing as ${idsOf(unreviewed)}.`,
  );
}

/** The corrections, of some, that would block another's right answer. */
export type Blockers = (other: Correction, among: readonly Correction[]) => Promise<Correction[]>;

/** An import holds the tenant's lock, so all its rows share one time limit for the models. After that the words decide. */
export function blockersFor(ctx: CorrectionsContext): Blockers {
  const limit = sharedTimeout(ctx.config.verifierTimeoutMs);
  return async ({ correctAnswer, question }, among) => {
    const checked = { answer: correctAnswer, query: question ?? undefined };
    // Two that merely differ may both be in service, and then excuse each other's answers.
    const { blocks } = await judgeAgainst(ctx, checked, among, { signal: limit(), mistakesOnly: true });
    return blocks.map(({ correction }) => correction);
  };
}

function idsOf([first, ...others]: readonly Correction[]): string {
  return `${first?.correctionId}${others.length > 0 ? ` and ${others.length} more` : ""}`;
}
