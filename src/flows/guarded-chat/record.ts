import type { Said } from "../../../drizzle/schema/conversations.ts";
import { clipped } from "../../core/traffic/texts.ts";
import { appendMessages, MAX_MESSAGE } from "../../memory/conversations/messages.ts";
import { Refusal } from "../../platform/errors.ts";
import type { Streamed, StreamedTurn } from "./stream.ts";
import type { Turn } from "./turn.ts";

type Recorded<Reply> = Turn<Reply> & { hasCalledTools: boolean };

/** Adds a turn to its session, if it has one. Of several answers, it keeps the first. */
export function recordReply<Reply>(turn: Recorded<Reply>, reply: Reply): Promise<void> {
  return record(turn, turn.format.answersIn(reply)[0] ?? "");
}

/** Passes a stream on, and records as much as was sent. One that fails is not recorded, since its client will retry. */
export async function* recording<Reply, Event>(
  turn: StreamedTurn<Reply, Event>,
  stream: AsyncIterable<Streamed<Reply, Event>>,
  hangUp: AbortSignal,
): AsyncGenerator<Streamed<Reply, Event>> {
  const { format, answerCount } = turn;
  let sent = "";
  let hasEnded = false;
  try {
    for await (const next of stream) {
      if ("event" in next) sent += format.textIn(next.event, answerCount > 1 ? 0 : undefined);
      else sent += format.answersIn(next.reply)[0] ?? "";
      // A client may hang up as soon as it has the closing event.
      hasEnded ||= !("event" in next) || format.isClosing(next.event);
      yield next;
    }
    hasEnded = true;
  } finally {
    if (hasEnded || (hangUp.aborted && sent.trim())) await record(turn, sent);
  }
}

/** An answer that has been paid for is not lost because its session was deleted meanwhile, or cannot be written. */
async function record<Reply>(turn: Recorded<Reply>, answer: string): Promise<void> {
  const { ctx, memories } = turn;
  const { session } = memories;
  if (!session) return;
  const said: Said[] = [
    // The request that asked for the tool has recorded the question.
    { role: "user" as const, content: turn.hasCalledTools ? "" : turn.question },
    { role: "assistant" as const, content: answer.trim() },
  ].flatMap(({ role, content }) => (content.trim() ? { role, content: clipped(content, MAX_MESSAGE) ?? "" } : []));
  if (said.length === 0) return;
  try {
    await ctx.transaction((tx) => appendMessages(tx, session, said));
  } catch (error) {
    if (!(error instanceof Refusal)) ctx.log.error({ error, requestId: ctx.requestId }, "a turn was not recorded");
  }
}
