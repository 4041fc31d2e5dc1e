import { and, desc, eq, exists, notInArray, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { auditEvents } from "../../../../drizzle/schema/audit.ts";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import type { Context } from "../../../core/context.ts";
import { reaches } from "../../../core/domains.ts";
import { DEFAULT_PAGE_SIZE, pageRequest } from "../../../core/paging.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import { optional } from "../../../platform/text.ts";
import type { Correction } from "../correction.ts";
import { correctionColumns } from "../index/tenant-index.ts";
import { syncedRecord, toSyncedRecord } from "./record.ts";

/** The last change sent. Revisions are in commit order, so no change can later appear before it. */
const CURSOR = /^(\d{1,18})\.(corr_[a-z0-9_-]{1,200})$/;

export const snapshotRequest = z.object({
  since: optional(
    z.string().regex(CURSOR, "is not a cursor of this server's. To start over, delete the folder's .sync-cursor"),
  ).describe("The previous reply's cursor. Default: from the start."),
  limit: pageRequest.shape.limit,
});

export const snapshotReply = z.object({
  corrections: z.array(syncedRecord).describe("In the order of their last change."),
  cursor: z.string().nullable().describe("Null only while there has been nothing to send."),
  hasMore: z.boolean(),
});

/** What a client must save over its copies to serve what Errata serves, and nothing else. */
export async function snapshot(
  ctx: Context,
  { since, limit = DEFAULT_PAGE_SIZE }: z.output<typeof snapshotRequest>,
): Promise<z.infer<typeof snapshotReply>> {
  const { revision, correctionId, status, domain } = corrections;
  const { domains } = ctx.caller;
  const [, sinceRevision, sinceId] = since?.match(CURSOR) ?? [];
  const everHad = (event: SQL) =>
    exists(
      ctx.db
        .select({ one: sql`1` })
        .from(auditEvents)
        .where(and(eq(auditEvents.targetId, correctionId), event)),
    );

  const rows = await ctx
    .inIndexOrder()
    .select(correctionColumns)
    .from(corrections)
    .where(
      and(
        since ? sql`(${revision}, ${correctionId}) > (${sinceRevision}::bigint, ${sinceId})` : undefined,
        // An undecided suggestion would overwrite its author's own copy.
        or(notInArray(status, ["suggested", "validated"]), everHad(sql`${auditEvents.after}->>'status' = 'active'`)),
        domains ? or(anyOf(domain, domains), everHad(anyOf(auditEvents.domain, domains))) : undefined,
      ),
    )
    .orderBy(revision, correctionId)
    .limit(limit + 1);

  const page = rows.slice(0, limit);
  const last = page.at(-1);
  return {
    corrections: (await withinReach(ctx, page)).map(toSyncedRecord),
    cursor: last ? `${last.revision}.${last.correctionId}` : (since ?? null),
    hasMore: rows.length > limit,
  };
}

/** One that has moved out of the key's domains is shown as it last stood in them, and deprecated. */
async function withinReach(ctx: Context, page: Correction[]): Promise<Correction[]> {
  const moved = new Map(page.filter((row) => !reaches(ctx.caller, row.domain)).map((row) => [row.correctionId, row]));
  if (moved.size === 0) return page;

  const { targetId, before, occurredAt, eventId } = auditEvents;
  const newestFirst = await ctx.db
    .select({ targetId, before, occurredAt })
    .from(auditEvents)
    .where(anyOf(targetId, [...moved.keys()]))
    .orderBy(desc(eventId));
  for (const event of newestFirst) {
    const later = moved.get(event.targetId);
    if (!later || reaches(ctx.caller, later.domain)) continue;
    moved.set(event.targetId, {
      ...later,
      ...event.before,
      status: "deprecated",
      deprecatedAt: event.occurredAt,
      deprecatedReason: "Moved to another domain.",
      // The audit trail holds no names, so this one cannot be wound back.
      validatedBy: null,
    });
  }
  return page.map((row) => moved.get(row.correctionId) ?? row).filter((row) => reaches(ctx.caller, row.domain));
}
