import { judgeAnswer } from "../../memory/corrections/check/judge-answer.ts";
import { noticeFor } from "../../memory/corrections/check/notice.ts";
import type { Correction } from "../../memory/corrections/correction.ts";
import { servingScope } from "../../memory/corrections/index/scope.ts";
import { idsOf } from "../overrule.ts";
import type { Answered } from "./chat.ts";
import { restOf, restOfSentence } from "./splice.ts";
import { Thoughts } from "./thoughts.ts";
import { answersOf, check, passingOver, regenerate, type StreamedTurn, type Turn } from "./turn.ts";

/** A stream that was stopped at a mistake. */
export interface Caught<Reply> {
  mistakes: readonly Correction[];
  /** The answer as far as it was generated. */
  draft: string;
  /** All the text that the client has, thoughts included. */
  sent: string;
  /** Stands in for a second reply, should there be none. */
  envelope: Reply;
}

/** Generates the answer again, and keeps the part of it that the client does not have yet. */
export async function resume<Reply, Event>(
  turn: StreamedTurn<Reply, Event>,
  caught: Caught<Reply>,
): Promise<Answered<Reply>> {
  const { format, isStructured } = turn;
  const thoughts = new Thoughts();
  const sent = thoughts.answerIn(caught.sent);

  async function refuse(reply: Reply, repeated: readonly Correction[]): Promise<Answered<Reply>> {
    const mistakes = [...caught.mistakes, ...repeated];
    const ending = await harmlessEnding(turn, caught.draft, sent);
    const text = thoughts.closing + ending + restOf(noticeFor(turn.ctx, mistakes), sent + ending);
    const isBlocked = format.answersIn(reply).map(() => true);
    return {
      reply: format.withhold(reply, isBlocked, { text, isStructured }),
      verdict: "refused",
      blocked: idsOf(mistakes),
    };
  }

  const reply = await regenerate(turn, caught.mistakes, sent).catch(passingOver(turn, "a blocked stream"));
  // It is too late for an HTTP error, which the client could retry.
  if (!reply) return refuse(caught.envelope, []);

  const answer = answersOf(turn, reply).join("\n").trim();
  const calls = format.callsIn(reply, 0);
  const { mistakes: repeated, degraded } = await check(turn, answer + calls);
  if (repeated.length > 0) return refuse(reply, repeated);

  // Two texts that are each right can say something wrong together.
  const rest = restOf(answer, sent);
  const joined = (sent + rest).trim();
  const together = joined === answer ? undefined : await verdictOn(turn, joined + calls);
  if (together?.blocks.length)
    return refuse(
      reply,
      together.blocks.map(({ correction }) => correction),
    );
  return {
    reply: format.withAnswer(reply, thoughts.closing + rest),
    verdict: "corrected",
    blocked: idsOf(caught.mistakes),
    degraded: degraded || together?.degraded || undefined,
  };
}

/** One event can hold the end of a right sentence and the start of the wrong one. That end is still the client's. */
async function harmlessEnding<Reply>(turn: Turn<Reply>, draft: string, sent: string): Promise<string> {
  const ending = restOfSentence(draft, sent);
  if (!ending || draft.slice(sent.length + ending.length).trim() === "") return "";
  const { blocks, warnings } = await verdictOn(turn, sent + ending);
  return blocks.length + warnings.length === 0 ? ending : "";
}

function verdictOn<Reply>({ ctx, query, history, domain, attributes }: Turn<Reply>, answer: string) {
  return judgeAnswer(
    ctx,
    { answer: answer.toWellFormed(), query, history },
    servingScope(ctx.caller, { domain, attributes }),
  );
}
