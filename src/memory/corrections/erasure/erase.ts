import { isDeepStrictEqual } from "node:util";
import { type AnyColumn, and, eq, inArray, isNotNull, or, sql } from "drizzle-orm";
import { actors, auditEvents } from "../../../../drizzle/schema/audit.ts";
import { corrections, feedback } from "../../../../drizzle/schema/corrections.ts";
import { embeddings } from "../../../../drizzle/schema/embeddings.ts";
import { jobs } from "../../../../drizzle/schema/jobs.ts";
import { sources } from "../../../../drizzle/schema/sources.ts";
import { falseBlocks } from "../../../../drizzle/schema/traffic.ts";
import { actedBy, type Redaction, redactEvents } from "../../../core/audit/erase.ts";
import { removeVectors } from "../../../core/embeddings/store.ts";
import { termsOf } from "../../../core/search/terms.ts";
import { addUp, type Erased } from "../../../core/subjects.ts";
import { eraseDeliveriesAbout } from "../../../core/webhooks/erase.ts";
import { anyOf, batches, deleteCounting } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { sha256 } from "../../../platform/digest.ts";
import type { ChangeSet } from "../lifecycle/change-set.ts";
import { embeddableClaims, embeddableCorrections } from "../retrieve/embeddable.ts";
import { borrowedTerms } from "./borrowed.ts";
import { type PastEvent, redact } from "./redact.ts";

export interface ErasedCorrections {
  rows: Erased;
  /** Those that they submitted and that stay. */
  keptCorrectionIds: string[];
}

/** Call it before their actors and queries go, since those tell which of others' corrections they added to. */
export async function eraseCorrections(changes: ChangeSet, subject: string): Promise<ErasedCorrections> {
  const { tx } = changes;
  const holdsTheirs = (column: AnyColumn, part: object) => sql`${column} @> ${JSON.stringify(part)}::jsonb`;
  const examples = [{ subject }];
  const limited = await tx
    .select({ correctionId: corrections.correctionId })
    .from(corrections)
    .where(and(eq(corrections.subject, subject), isNotNull(corrections.audience)));
  const parts = [{ examples }, ...limited.map((rival) => ({ overriddenBy: [rival] }))];
  const inEvent = or(
    ...parts.flatMap((part) => [auditEvents.before, auditEvents.after].map((side) => holdsTheirs(side, part))),
  );
  const touched = await tx
    .select({ id: corrections.correctionId })
    .from(corrections)
    .where(or(eq(corrections.subject, subject), holdsTheirs(corrections.examples, examples)))
    .union(
      tx
        .select({ id: auditEvents.targetId })
        .from(auditEvents)
        .where(and(or(actedBy(tx, subject), inEvent), eq(auditEvents.targetType, "correction"))),
    );
  const borrowed = await borrowedTerms(tx, subject);
  const ids = new Set([...touched.map(({ id }) => id), ...borrowed.keys()]);
  const limitedIds = new Set(limited.map(({ correctionId }) => correctionId));
  const done: ErasedCorrections[] = [];
  for (const batch of batches([...ids])) done.push(await eraseFrom(changes, batch, subject, borrowed, limitedIds));

  const others = {
    embeddings:
      (await removeVectors(tx, embeddableCorrections.kind, eq(embeddings.subject, subject))) +
      (await removeVectors(tx, embeddableClaims.kind, eq(embeddings.subject, subject))),
    feedback: await deleteCounting(tx, feedback, eq(feedback.subject, subject)),
    false_blocks: await deleteCounting(tx, falseBlocks, eq(falseBlocks.subject, subject)),
  };
  return {
    rows: addUp([{ corrections: 0, audit_events: 0 }, ...done.map(({ rows }) => rows), others]),
    keptCorrectionIds: done.flatMap(({ keptCorrectionIds }) => keptCorrectionIds).sort(),
  };
}

async function eraseFrom(
  changes: ChangeSet,
  ids: string[],
  subject: string,
  borrowed: Map<string, Set<string>>,
  limitedIds: ReadonlySet<string>,
): Promise<ErasedCorrections> {
  const { tx } = changes;
  const found = await changes.load(anyOf(corrections.correctionId, ids));
  const histories = await historiesOf(tx, ids);
  const tracked = await tx
    .select({ ref: sources.ref, owner: sources.subject })
    .from(sources)
    .where(
      anyOf(
        sources.refDigest,
        found.map(({ sourceRef }) => sha256(sourceRef)),
      ),
    );
  const trackedRefs = new Set(tracked.filter(({ owner }) => owner !== subject).map(({ ref }) => ref));

  const goneIds: string[] = [];
  const keptCorrectionIds: string[] = [];
  const redactions: Redaction[] = [];
  let changed = 0;
  for (const correction of found) {
    const { correctionId } = correction;
    const history = histories.get(correctionId) ?? [];
    const stated = new Set(termsOf(`${correction.wrongPattern}\n${correction.correctAnswer}`));
    const clean = redact(correction, history, subject, {
      isTracked: (ref) => trackedRefs.has(ref),
      isTheirs: (id) => limitedIds.has(id),
      isBorrowed: (keyword) =>
        termsOf(keyword).some((term) => borrowed.get(correctionId)?.has(term) && !stated.has(term)),
      isTheirPhrasing: (phrasing) => borrowed.get(correctionId)?.has(phrasing) ?? false,
    });
    if (!clean) {
      goneIds.push(correctionId);
      continue;
    }
    if (correction.subject === subject) keptCorrectionIds.push(correctionId);
    for (const [i, event] of clean.events.entries()) {
      if (!isDeepStrictEqual({ ...history[i], ...event }, history[i])) redactions.push(event);
    }
    if (isDeepStrictEqual(clean.correction, correction)) continue;
    // As a change from its clean state, or this event would keep what the others have lost.
    const erased = changes.apply(clean.correction, "erase", {}, {});
    if (clean.losesMeaning && erased.status === "active") {
      changes.apply(
        erased,
        "quarantine",
        { reviewReason: "erasure" },
        { reason: "An erasure took words that say what it is about." },
      );
    }
    changed++;
  }
  await redactEvents(tx, redactions);
  const rows = { corrections: changed, audit_events: redactions.length };
  return { rows: addUp([rows, await deleteSuggestions(tx, goneIds)]), keptCorrectionIds };
}

async function historiesOf(tx: Sql, ids: readonly string[]): Promise<Map<string, PastEvent[]>> {
  const { targetId, eventId, action, actorId, reason, before, after } = auditEvents;
  const events = await tx
    .select({ targetId, eventId, action, actorId, reason, before, after, name: actors.name, subject: actors.subject })
    .from(auditEvents)
    .innerJoin(actors, eq(actors.actorId, actorId))
    .where(anyOf(targetId, ids))
    .orderBy(eventId);
  const histories = new Map<string, PastEvent[]>(ids.map((id) => [id, []]));
  for (const event of events) histories.get(event.targetId)?.push(event);
  return histories;
}

/** No replica's index holds these, as they were never in service. */
async function deleteSuggestions(tx: Sql, ids: readonly string[]): Promise<Erased> {
  if (ids.length === 0) return {};
  await tx.update(feedback).set({ convertedCorrectionId: null }).where(anyOf(feedback.convertedCorrectionId, ids));
  const theirJobs = and(inArray(jobs.kind, ["validate-correction", "make-claim"]), anyOf(jobs.targetId, ids));
  return {
    corrections: await deleteCounting(tx, corrections, anyOf(corrections.correctionId, ids)),
    audit_events: await deleteCounting(tx, auditEvents, anyOf(auditEvents.targetId, ids)),
    webhook_deliveries: await eraseDeliveriesAbout(tx, ids),
    jobs: await deleteCounting(tx, jobs, theirJobs),
  };
}
