import { z } from "zod";
import { askText, requireEndpoint } from "../../core/models/chat.ts";
import { appendMessages, latestMessages, messageContent } from "../../memory/conversations/messages.ts";
import { type Session, sessionId } from "../../memory/conversations/sessions.ts";
import { domainNotice } from "../../memory/corrections/index/used-domains.ts";
import { type ReplyFormat, VERDICTS } from "../guarded-chat/chat.ts";
import { beginTurn } from "../guarded-chat/turn.ts";
import { answerWhole } from "../guarded-chat/whole.ts";
import type { FullContext } from "../runtime.ts";
import { promptRequest } from "./assemble.ts";
import { memoriesToRecord } from "./memories.ts";

/** Where there is nothing to tell the model. Beside a prompt it would take that past its budget. */
const INSTRUCTIONS = "You are an assistant in a conversation. Answer the user's latest message.";

/** Several pages of answer, with room for a reasoning model's thoughts. */
const MAX_OUTPUT_TOKENS = 4096;
/** Of each earlier message, so that one pasted document does not overflow the model for the next turns too. */
const MAX_REPEATED = 20_000;
/** An app that sends one with every turn means the latest. */
const MOST_SYSTEM_MESSAGES = 5;

const PLAIN_TEXT: ReplyFormat<string> = {
  answersIn: (text) => [text],
  callsIn: () => "",
  withUsageOf: (text) => text,
  withhold: (_text, _isBlocked, notice) => notice.text,
};

export const invokeRequest = z.object({
  sessionId,
  message: messageContent.describe("What the user says."),
  ...promptRequest.pick({ domain: true, attributes: true, subject: true, vaultId: true, tokenBudget: true }).shape,
});

export const invokeReply = z.object({
  answer: z.string().describe("A short notice, if the verdict is `refused`."),
  verdict: z
    .enum(VERDICTS)
    .exclude(["observed"])
    .describe("`corrected`: a second answer passed. `refused`: it did not."),
  served: z.array(z.string()).describe("The corrections that the model was told."),
  blocked: z.array(z.string()).describe("The corrections that a draft went against."),
  checkId: z.string().describe("By which a block can be reported as wrong."),
  degraded: z.boolean().optional().describe("True: a local model did not do its part of the prompt or of the check."),
  ...domainNotice.shape,
});

/** One guarded turn of a session. The message and its answer are stored together, or neither is. */
export async function invoke(
  ctx: FullContext,
  { message, domain, attributes, ...named }: z.output<typeof invokeRequest>,
): Promise<z.infer<typeof invokeReply>> {
  const memories = await memoriesToRecord(ctx, named);
  const session = memories.session as Session;
  const reader = memories.subject;
  const task = { purpose: "invoke", maxOutputTokens: MAX_OUTPUT_TOKENS };
  await requireEndpoint(ctx, task);

  const earlier = await earlierTurns(ctx, session, reader);
  const instructions = await latestMessages(ctx.inIndexOrder(), session, {
    of: "system",
    reader,
    count: MOST_SYSTEM_MESSAGES,
  });
  const asked = { role: "user" as const, content: message };
  const complete = (guidance: string) =>
    askText(ctx, { ...task, instructions: guidance || INSTRUCTIONS, input: [...earlier, asked] });
  const turn = await beginTurn(ctx, {
    question: message,
    domain,
    attributes,
    memories,
    alsoShown: earlier.map(({ content }) => content),
    instructions,
    isObserved: false,
    isStructured: false,
    format: PLAIN_TEXT,
    model: { complete },
  });
  const { reply: answer, degraded, ...ruling } = await answerWhole(turn);

  await ctx.transaction((tx) => appendMessages(tx, session, [asked, { role: "assistant", content: answer }], reader));
  return invokeReply.parse({
    answer,
    ...ruling,
    checkId: turn.checks.checkId,
    served: turn.served,
    unknownDomains: turn.unknownDomains,
    degraded: degraded || turn.isGuidanceDegraded || undefined,
  });
}

/** From a user's message on, since many chat templates refuse any other start. */
async function earlierTurns(ctx: FullContext, session: Session, reader: string | undefined) {
  const wanted = { of: "talk", reader, count: session.inject.bufferSize, characters: MAX_REPEATED } as const;
  const last = await latestMessages(ctx.inIndexOrder(), session, wanted);
  const turns = last.flatMap(({ role, content }) => (role === "system" ? [] : { role, content }));
  const start = turns.findIndex(({ role }) => role === "user");
  return start < 0 ? [] : turns.slice(start);
}
