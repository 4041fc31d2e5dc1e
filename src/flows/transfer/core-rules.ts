import { eq, notInArray, sql } from "drizzle-orm";
import { z } from "zod";
import { actors, auditEvents } from "../../../drizzle/schema/audit.ts";
import { corrections } from "../../../drizzle/schema/corrections.ts";
import { erasures } from "../../../drizzle/schema/erasures.ts";
import { jobs } from "../../../drizzle/schema/jobs.ts";
import {
  correctionOutcomes,
  dailyCorrectionOutcomes,
  dailyOutcomes,
  outcomes,
} from "../../../drizzle/schema/outcomes.ts";
import { modelUsage } from "../../../drizzle/schema/settings.ts";
import { sources, sourceVersions } from "../../../drizzle/schema/sources.ts";
import { trafficTexts } from "../../../drizzle/schema/traffic.ts";
import { identity } from "../../core/audit/record.ts";
import { receipt } from "../../core/erasures/receipts.ts";
import { ASK_AGAIN, enqueue, type JobKind, scheduleEvery } from "../../core/jobs/outbox.ts";
import { ADDING_TO_DAYS, addingUp, ensurePartitions } from "../../core/outcomes/write.ts";
import { sourceRequest } from "../../core/sources/put.ts";
import { asStored } from "../../core/sources/versions.ts";
import { attributes } from "../../memory/corrections/audience.ts";
import { fingerprintOf } from "../../memory/corrections/correction.ts";
import { COLUMNS, FIELDS } from "../../memory/corrections/files/columns.ts";
import { changedFields, overrides } from "../../memory/corrections/files/history/audit.ts";
import { sha256 } from "../../platform/digest.ts";
import { parsed, shortened } from "../../platform/files/findings.ts";
import { instant, jsonObject } from "../../platform/text.ts";
import { CLOCK_SKEW_MS } from "./columns.ts";
import { rule } from "./rule.ts";

/** These serve what is left behind, or are asked for afresh. */
const JOBS_LEFT: JobKind[] = [
  "deliver-webhook",
  "remind-reviewers",
  "fetch-source",
  "crawl-host",
  "embed",
  "make-claim",
  "drop-leftovers",
];
const NO_HEADERS = "Its headers were not imported, so it is not fetched. Put it again, with them.";

const happened = instant.refine((time) => Date.parse(time) <= Date.now() + CLOCK_SKEW_MS, "is in the future");
const stateChange = z.object({ before: changedFields.nullish(), after: changedFields.nullish() });

/** For corrections, and for what all memories share. */
export const CORE_RULES = [
  rule(corrections, {
    without: ["fingerprint"],
    fields: {
      ...Object.fromEntries(FIELDS.map((field) => [field, COLUMNS[field].schema])),
      overriddenBy: overrides,
    },
    prepare: (correction) => ({ ...correction, fingerprint: fingerprintOf(correction) }),
  }),

  rule(actors, {
    beside: sql`on conflict (tenant_id, actor_id) do nothing`,
    prepare(actor, { residents, actorIds }) {
      const resident = residents.get(identity(actor));
      if (resident) actorIds.set(actor.actorId, resident);
      return resident ? undefined : actor;
    },
  }),

  rule(auditEvents, {
    beside: sql``,
    fields: { before: jsonObject, after: jsonObject },
    prepare: (event, { actorIds }) => ({
      ...event,
      // Earlier versions are made by laying these over the correction.
      ...(event.targetId.startsWith("corr_") && parsed(stateChange, event)),
      actorId: actorIds.get(event.actorId) ?? event.actorId,
    }),
  }),

  rule(erasures, {
    beside: sql`on conflict do nothing`,
    // One without counts would be an erasure under way, which opens the audit trail.
    prepare: (erasure) => ({ ...erasure, ...parsed(receipt, erasure) }),
    fields: { rows: receipt.shape.rows },
  }),

  rule(sources, {
    without: ["refDigest", "etag", "lastModified"],
    fields: {
      ref: sourceRequest.shape.ref,
      url: sourceRequest.shape.url,
      intervalSeconds: sourceRequest.shape.intervalSeconds,
    },
    prepare(source, { warn }) {
      const stored = { ...source, refDigest: sha256(source.ref), hasHeaders: false };
      if (!source.hasHeaders) return stored;
      // Fetched without them it might show a login page, which would count as a change.
      warn(`Source ${shortened(source.ref)}: ${NO_HEADERS}`);
      return { ...stored, url: null, intervalSeconds: null, error: NO_HEADERS };
    },
    async after(tx, rows) {
      for (const { sourceId, url, intervalSeconds } of rows) {
        if (!url || !intervalSeconds) continue;
        await scheduleEvery(tx, "fetch-source", intervalSeconds, sourceId);
        await enqueue(tx, "fetch-source", [sourceId]);
      }
    },
  }),

  rule(sourceVersions, { prepare: asStored }),

  // Every tenant shares the partitions, so a file must not have one made for each month to come.
  rule(outcomes, { beside: sql``, fields: { occurredAt: happened }, before: ensurePartitions }),
  rule(trafficTexts, { beside: sql``, fields: { occurredAt: happened, storedAt: happened, attributes } }),
  rule(dailyOutcomes, { beside: ADDING_TO_DAYS }),
  rule(correctionOutcomes, { beside: addingUp(correctionOutcomes, ["serves", "blocks"]) }),
  rule(dailyCorrectionOutcomes, { beside: addingUp(dailyCorrectionOutcomes, ["serves", "blocks"]) }),

  // What the operator's models were used for is the bill of one deployment, and counts towards its ceiling.
  rule(modelUsage, {
    only: eq(modelUsage.owner, "tenant"),
    fields: { owner: z.literal("tenant") },
    beside: addingUp(modelUsage, ["calls", "inputTokens", "outputTokens"]),
  }),

  // Only what is left to do, which starts afresh.
  rule(jobs, {
    only: notInArray(jobs.kind, JOBS_LEFT),
    without: ["jobId", "status", "dueAt", "run", "attempts", "lastError", "createdAt"],
    beside: ASK_AGAIN,
  }),
];
