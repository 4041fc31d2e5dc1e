import { z } from "zod";
import { examinedText, optional } from "../../platform/text.ts";
import type { CorrectionsContext } from "./context.ts";
import { feedbackRecord } from "./feedback.ts";
import { MAX_QUERY } from "./fields.ts";
import { correctionRecord } from "./record.ts";
import { contextReply, contextRequest, serveContext } from "./serving/serve.ts";

export const processRequest = contextRequest.pick({ domain: true, subject: true }).extend({
  message: examinedText(MAX_QUERY).describe("What the user has just said."),
  previousAnswer: optional(examinedText(1_000_000)).describe("The answer that they are replying to."),
});

export const processReply = contextReply.pick({ context: true, staleSkipped: true }).extend({
  type: z.enum(["correction", "feedback", "none"]),
  confidence: z.number(),
  correctionSaved: correctionRecord.nullable(),
  correctionStatus: z.enum(["active", "suggested"]).nullable(),
  feedbackSaved: feedbackRecord.nullable(),
});

/** Without a chat model to tell a correction from small talk, a message is only a query. */
export async function processMessage(
  ctx: CorrectionsContext,
  { message, domain, subject }: z.output<typeof processRequest>,
): Promise<z.infer<typeof processReply>> {
  const { context, staleSkipped } = await serveContext(ctx, { query: message, domain, subject });
  return {
    type: "none",
    confidence: 0,
    correctionSaved: null,
    correctionStatus: null,
    feedbackSaved: null,
    context,
    staleSkipped,
  };
}
