import { and, asc, or, sql } from "drizzle-orm";
import { z } from "zod";
import { auditEvents } from "../../../drizzle/schema/audit.ts";
import { corrections } from "../../../drizzle/schema/corrections.ts";
import { inDomains } from "../../core/domains.ts";
import { anyOf } from "../../platform/database/bulk.ts";
import type { CorrectionsContext } from "./context.ts";
import type { Correction } from "./correction.ts";
import { correctionColumns } from "./index/tenant-index.ts";
import { getCorrection } from "./read.ts";
import { correctionRecord, toRecordAt } from "./record.ts";
import { earliest, successorOf } from "./standing.ts";

const MOST_ENTRIES = 200;

const time = z.iso.datetime().nullable();

export const timelineReply = z.object({
  timeline: z
    .array(
      correctionRecord.extend({
        from: time.describe("When it last came, or will come, into force. Null: it never did."),
        until: time.describe("When it ended or will end. Null: no end is set."),
        overriddenBy: z.array(z.string()).describe("Those that outrank it, each for its own time and audience."),
      }),
    )
    .describe("Earliest first."),
  complete: z.boolean().describe(`False: there are more than ${MOST_ENTRIES}, and these are the nearest.`),
});

/** What an audit event says of a correction's time in service. */
interface Step {
  targetId: string;
  occurredAt: string;
  status: string | null;
  overriddenBy: Correction["overriddenBy"] | null;
}

/** All that has been, is or will be said on a correction's subject: its chain, its offers and its other audiences. */
export async function timelineOf(ctx: CorrectionsContext, id: string): Promise<z.infer<typeof timelineReply>> {
  const index = await ctx.indexes.current(ctx);
  const members = new Map<string, Correction>();
  const steps: Step[] = [];
  let fresh = [await getCorrection(ctx, id)];
  // An offer that has ended points to nothing, so only its subject leads back to the price that it overrode.
  let named = fresh.flatMap((each) => index.rivalsOf(each)).map(({ correctionId }) => correctionId);

  while (fresh.length > 0 && members.size + fresh.length <= MOST_ENTRIES) {
    for (const each of fresh) members.set(each.correctionId, each);
    const ids = fresh.map(({ correctionId }) => correctionId);
    const theirSteps = await stepsOf(ctx, ids);
    steps.push(...theirSteps);
    const layered = [
      ...theirSteps.flatMap((step) => step.overriddenBy ?? []),
      ...ids.flatMap((each) => index.outrankedBy(each)),
    ];
    named = [...named, ...layered.map((each) => each.correctionId), ...fresh.flatMap((each) => each.replacedBy ?? [])];
    const isLinked = or(anyOf(corrections.correctionId, [...new Set(named)]), anyOf(corrections.replacedBy, ids));
    const isNew = sql`not ${anyOf(corrections.correctionId, [...members.keys()])}`;
    fresh = await ctx.db
      .select(correctionColumns)
      .from(corrections)
      .where(and(isLinked, isNew, inDomains(corrections.domain, ctx.caller)))
      .orderBy(corrections.submittedAt)
      .limit(Math.max(1, MOST_ENTRIES - members.size));
  }

  const now = new Date().toISOString();
  const timeline = [...members.values()].map((each) => ({
    ...toRecordAt(each, now),
    ...periodOf(each, steps, members),
    overriddenBy: each.overriddenBy.map(({ correctionId }) => correctionId),
  }));
  timeline.sort((a, b) => Date.parse(a.from ?? a.submittedAt) - Date.parse(b.from ?? b.submittedAt));
  return { timeline, complete: fresh.length === 0 };
}

function stepsOf({ db }: CorrectionsContext, ids: readonly string[]): Promise<Step[]> {
  const { targetId, occurredAt, after, eventId } = auditEvents;
  const status = sql<Step["status"]>`${after} ->> 'status'`;
  const overriddenBy = sql<
    Step["overriddenBy"]
  >`jsonb_path_query_array(${after}, '$.overriddenBy[*] ? (@.expiresAt != null)')`;
  return db
    .select({ targetId, occurredAt, status, overriddenBy })
    .from(auditEvents)
    .where(anyOf(targetId, ids))
    .orderBy(asc(eventId));
}

function periodOf(correction: Correction, steps: readonly Step[], members: ReadonlyMap<string, Correction>) {
  const { correctionId, effectiveAt, expiresAt, replacedBy } = correction;
  const changes = steps.filter(({ targetId, status }) => targetId === correctionId && status !== null);
  const last = changes.findLastIndex(({ status }) => status === "active");
  const [entered, left] = [changes[last]?.occurredAt, changes[last + 1]?.occurredAt ?? null];
  if (!entered) return { from: null, until: null };

  const from = effectiveAt && effectiveAt > entered ? effectiveAt : entered;
  // A sweep records a scheduled replacement some time after it.
  const successor = members.get(replacedBy ?? "") ?? successorOf(correction);
  const replacedAt = successor?.effectiveAt && successor.effectiveAt > from ? successor.effectiveAt : null;
  const until = earliest([expiresAt, replacedAt, left]);
  return until && until < from ? { from: null, until: null } : { from, until };
}
