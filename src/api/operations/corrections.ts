import { and } from "drizzle-orm";
import { z } from "zod";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import { refreshStaleness as refresh } from "../../flows/track-sources.ts";
import { claimOf, claimRecord } from "../../memory/corrections/claim/claim.ts";
import { correctionId, decision, newExample, submission } from "../../memory/corrections/fields.ts";
import { auditOf, correctionEvent, versionsOf } from "../../memory/corrections/history.ts";
import { settleFalseBlock } from "../../memory/corrections/insight/settle-false-block.ts";
import { asOf, pastMoment } from "../../memory/corrections/insight/time-travel.ts";
import { edit, editRequest } from "../../memory/corrections/lifecycle/edit.ts";
import { awaitsClaim } from "../../memory/corrections/lifecycle/follow-up.ts";
import { submit } from "../../memory/corrections/lifecycle/submit.ts";
import * as teach from "../../memory/corrections/lifecycle/teach.ts";
import { shownToSubmitter } from "../../memory/corrections/public-part.ts";
import * as read from "../../memory/corrections/read.ts";
import { correctionRecord, exampleRecord, toRecord, toRecordAt } from "../../memory/corrections/record.ts";
import { standing } from "../../memory/corrections/standing.ts";
import { timelineOf, timelineReply } from "../../memory/corrections/timeline.ts";
import { Refusal } from "../../platform/errors.ts";
import { givenId, optional } from "../../platform/text.ts";
import { deleted, operation } from "../operation.ts";

const byId = z.object({ id: correctionId });

/** MemoSprout's list has no pages. */
const EVERYTHING = 2 ** 31;

export const correct = operation({
  summary: "Correct a wrong answer, or add a fact or a rule",
  description:
    "An agent's or admin's correction goes into service. A customer's, and any that comes through MCP, waits for approval.",
  method: "post",
  path: "/correct",
  unprefixed: true,
  role: "customer",
  input: submission,
  output: correctionRecord,
  status: 201,
  creates: true,
  handle: async (ctx, input) => toRecord(shownToSubmitter(ctx.caller, await submit(ctx, input))),
});

export const listCorrections = operation({
  summary: "List corrections",
  description: "Without `/v1` and without a `limit`, it returns them all.",
  method: "get",
  path: "/corrections",
  unprefixed: true,
  role: "agent",
  input: z.object({
    ...read.correctionFilter.shape,
    standing: optional(z.enum([...standing.options, "any"])).describe(
      "Of active ones. Default with `status=active`: `in_service`, so that none is listed before or after its time.",
    ),
    asOf: asOf.describe("List them as they stood, or will stand, at this moment."),
    order: optional(z.enum(["oldest", "newest"])).describe("Default: oldest first."),
    ...pageRequest.shape,
  }),
  output: z.object({ corrections: z.array(correctionRecord), total: z.int(), nextCursor }),
  async handle(ctx, { limit, cursor, order, asOf, standing, ...filter }, { unprefixed }) {
    const page = { limit: limit ?? (unprefixed ? EVERYTHING : undefined), cursor };
    const moment = asOf ?? new Date().toISOString();
    const wanted = standing ?? (filter.status === "active" ? "in_service" : "any");
    const { items, ...rest } = await read.listCorrections(
      ctx,
      and(read.matching(ctx.caller, filter), wanted === "any" ? undefined : read.havingStanding(wanted, moment)),
      page,
      order === "newest",
      pastMoment(asOf),
    );
    return { corrections: items.map((item) => toRecordAt(item, moment)), ...rest };
  },
});

export const getCorrection = operation({
  summary: "Get a correction",
  method: "get",
  path: "/corrections/:id",
  unprefixed: true,
  role: "agent",
  input: byId,
  output: correctionRecord,
  handle: async (ctx, { id }) => toRecord(await read.getCorrection(ctx, id)),
});

export const editCorrection = operation({
  summary: "Edit a correction, which makes a new version",
  method: "patch",
  path: "/corrections/:id",
  unprefixed: true,
  role: "admin",
  input: editRequest,
  output: correctionRecord,
  handle: async (ctx, input) => toRecord(await edit(ctx, input)),
});

export const getCorrectionClaim = operation({
  summary: "Get a correction as the check understands it",
  description: "Mend it with `claim` in an edit.",
  method: "get",
  path: "/corrections/:id/claim",
  role: "agent",
  input: byId,
  output: claimRecord.extend({ pending: z.boolean().describe("True: the verifier is about to make a better one.") }),
  async handle(ctx, { id }) {
    const correction = await read.getCorrection(ctx, id);
    const { state } = ctx.verifier;
    return { ...claimOf(correction), pending: (state === "loading" || state === "ready") && awaitsClaim(correction) };
  },
});

export const listExamples = operation({
  summary: "List a correction's examples, oldest first",
  method: "get",
  path: "/corrections/:id/examples",
  role: "agent",
  input: byId,
  output: z.object({ examples: z.array(exampleRecord) }),
  handle: async (ctx, { id }) => ({ examples: (await read.getCorrection(ctx, id)).examples }),
});

export const addExample = operation({
  summary: "Give a correction an answer that it must block, or must let pass",
  description: "Give `answer` and `expect`, or a `checkId`. The same answer and query again replaces the example.",
  method: "post",
  path: "/corrections/:id/examples",
  role: "admin",
  input: z.object({
    ...decision.shape,
    ...newExample.partial().shape,
    checkId: optional(givenId).describe("A reported false block, which becomes an example that must pass."),
  }),
  output: exampleRecord,
  status: 201,
  handle(ctx, { id, by, reason, revision, version, checkId, ...given }) {
    const decided = { id, by, reason, revision, version };
    if (checkId) return settleFalseBlock(ctx, decided, checkId, given);
    const { answer, expect } = given;
    if (answer && expect) return teach.addExample(ctx, decided, { ...given, answer, expect });
    throw new Refusal("invalid_input", `${answer ? "expect" : "answer"}: is required, unless you give a checkId.`);
  },
});

export const deleteExample = operation({
  summary: "Remove an example",
  method: "delete",
  path: "/corrections/:id/examples/:exampleId",
  role: "admin",
  input: decision.extend({ exampleId: givenId }),
  output: deleted,
  async handle(ctx, { exampleId, ...input }) {
    await teach.removeExample(ctx, input, exampleId);
    return { deleted: exampleId };
  },
});

export const getCorrectionAudit = operation({
  summary: "Get a correction's history, oldest first",
  method: "get",
  path: "/corrections/:id/audit",
  unprefixed: true,
  role: "agent",
  input: byId,
  output: z.object({ history: z.array(correctionEvent) }),
  handle: async (ctx, { id }) => ({ history: await auditOf(ctx, id) }),
});

export const getCorrectionVersions = operation({
  summary: "Get every version of a correction, oldest first",
  method: "get",
  path: "/corrections/:id/versions",
  role: "agent",
  input: byId,
  output: z.object({ versions: z.array(correctionRecord) }),
  handle: async (ctx, { id }) => ({ versions: (await versionsOf(ctx, id)).map(toRecord) }),
});

export const getCorrectionTimeline = operation({
  summary: "Get what has been, is and will be in force on a correction's subject, and for whom",
  method: "get",
  path: "/corrections/:id/timeline",
  role: "agent",
  input: byId,
  output: timelineReply,
  handle: (ctx, { id }) => timelineOf(ctx, id),
});

export const refreshStaleness = operation({
  summary: "Record the corrections that have gone stale",
  description: "Records starts and expiries, and fetches URL sources now, without waiting for their schedules.",
  method: "post",
  path: "/refresh-staleness",
  unprefixed: true,
  role: "agent",
  input: z.object({}),
  output: z.object({ checked: z.int(), stale: z.int() }),
  handle: refresh,
});
