import { z } from "zod";
import { domainToWrite, namedDomains } from "../../../core/domains.ts";
import { actingRole, type Role } from "../../../core/keys/roles.ts";
import { withoutModel } from "../../../core/models/degrade.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { examinedText, MAX_QUERY, optional } from "../../../platform/text.ts";
import type { CorrectionsContext } from "../context.ts";
import { feedbackRecord, saveFeedback } from "../feedback.ts";
import { submission } from "../fields.ts";
import { submit } from "../lifecycle/submit.ts";
import { shownToSubmitter } from "../public-part.ts";
import { correctionRecord, toRecord } from "../record.ts";
import { contextReply, contextRequest, serveContext } from "../retrieve/serve.ts";
import { extract } from "./extract.ts";

export const processRequest = contextRequest.pick({ domain: true, attributes: true, subject: true }).extend({
  message: examinedText(MAX_QUERY).describe("What the user has just said."),
  previousAnswer: optional(examinedText(1_000_000)).describe("The answer that they are replying to."),
  previousQuestion: optional(examinedText(10_000)).describe("The question that it answered."),
  ...submission.pick({ by: true, role: true }).shape,
});

const capture = z.object({
  type: z.enum(["correction", "feedback", "none"]),
  confidence: z.number(),
  correctionSaved: correctionRecord.nullable(),
  correctionStatus: z
    .enum(["active", "suggested"])
    .nullable()
    .describe("`suggested`: it waits for a reviewer. Null too if it repeats one that was rejected or replaced."),
  feedbackSaved: feedbackRecord.nullable(),
  degraded: z.boolean().optional().describe("True: a model failed, so `none` says nothing about the message."),
});

export const processReply = contextReply
  .pick({ context: true, staleSkipped: true, unknownDomains: true })
  .extend(capture.shape);

type Request = z.output<typeof processRequest>;
type Capture = z.infer<typeof capture>;

const NOTHING: Capture = {
  type: "none",
  confidence: 0,
  correctionSaved: null,
  correctionStatus: null,
  feedbackSaved: null,
};

/** Saves the correction or feedback in a message, if there is a chat model to tell, and then serves its context. */
export async function processMessage(ctx: CorrectionsContext, request: Request): Promise<z.infer<typeof processReply>> {
  const { message: query, previousQuestion = "", previousAnswer = "", domain, attributes, subject } = request;
  const history = [
    { role: "user", content: previousQuestion },
    { role: "assistant", content: previousAnswer },
  ].filter(({ content }) => content);
  const { revision = ctx.tenant.revision, ...captured } = await captureFrom(ctx, request);
  const { context, staleSkipped, unknownDomains } = await serveContext(
    { ...ctx, tenant: { ...ctx.tenant, revision } },
    { query, history, domain, attributes, subject },
  );
  return { ...captured, context, staleSkipped, unknownDomains };
}

/** `revision` is that of a saved correction, which the request's own is too old to show. */
async function captureFrom(ctx: CorrectionsContext, request: Request): Promise<Capture & { revision?: number }> {
  if (!chatModelOf(ctx, "llm")) return NOTHING;
  const { message, by, role, subject } = request;
  const domain = domainToWrite(ctx.caller, namedDomains(request.domain)[0]);
  const found = await extract(ctx, request).catch(withoutModel(ctx, "process"));
  if (!found) return { ...NOTHING, degraded: true };

  const read = { ...NOTHING, type: found.type, confidence: found.confidence };
  if (found.type === "none") return read;
  if (found.type === "feedback") {
    const feedback = { topic: found.topic, message: message.trim(), domain, by, role, subject };
    return { ...read, feedbackSaved: await saveFeedback(ctx, feedback) };
  }

  const author = { by: by ?? "llm-extraction", role: trustIn(ctx, role, found.confidence), subject };
  const saved = await submit(ctx, { ...found.correction, ...author, domain });
  const isSettled = saved.status === "deprecated" || saved.replacedBy !== null;
  return {
    ...read,
    correctionSaved: toRecord(shownToSubmitter(ctx.caller, saved)),
    correctionStatus: saved.status === "active" ? "active" : isSettled ? null : "suggested",
    revision: saved.revision,
  };
}

/**
 * An extraction that must wait is a customer's suggestion, so it activates, revives and replaces nothing.
 * One that need not is at most an agent's, since a model's reading of a chat must not undo an admin's rejection.
 */
function trustIn({ tenant, caller }: CorrectionsContext, stated: Role | undefined, confidence: number): Role {
  const { approvalRequired, autoActivateThreshold } = settingsOf(tenant);
  if (approvalRequired || confidence < autoActivateThreshold) return "customer";
  return actingRole(actingRole(caller.role, stated), "agent");
}
