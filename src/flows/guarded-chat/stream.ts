import { settingsOf } from "../../core/settings/settings.ts";
import { guardStream } from "../../memory/corrections/check/judge-answer.ts";
import { servingScope } from "../../memory/corrections/index/scope.ts";
import type { Answered, Ruling } from "./chat.ts";
import { HeldEvents } from "./held-events.ts";
import { resume } from "./resume.ts";
import { afterThoughts, Thoughts } from "./thoughts.ts";
import { check, checkAll, type StreamedTurn, type Turn } from "./turn.ts";

/** Only the check of the whole answer clears this many chunks. */
const EVERYTHING = Number.POSITIVE_INFINITY;

/** One of the model's own events, or the reply that takes the place of all that remained of them. */
export type Streamed<Reply, Event> = { event: Event } | Answered<Reply>;

/** Whether the answer can be judged as it arrives. If not, it must be generated whole before any of it is sent. */
export async function canStream<Reply, Event>(turn: StreamedTurn<Reply, Event>): Promise<boolean> {
  const { ctx, isObserved, answerCount, isSpoken } = turn;
  if (isObserved || !(answerCount > 1 || isSpoken || settingsOf(ctx.tenant).semanticCheck)) return true;
  return !(await hasCorrections(turn));
}

async function hasCorrections<Reply>({ ctx, domain }: Turn<Reply>): Promise<boolean> {
  return (await ctx.indexes.current(ctx)).hasClaims(servingScope(ctx.caller, { domain }).domains);
}

/** Resolves once the model has accepted the request, so that its refusal can still be an HTTP error. */
export async function answerStream<Reply, Event>(
  turn: StreamedTurn<Reply, Event>,
): Promise<AsyncIterable<Streamed<Reply, Event>>> {
  const events = await turn.model.stream(turn.guidance);
  return turn.isObserved || turn.answerCount > 1 ? passOn(turn, events) : guard(turn, events);
}

async function* passOn<Reply, Event>(turn: StreamedTurn<Reply, Event>, events: AsyncIterable<Event>) {
  const { format, answerCount } = turn;
  const which = (at: number) => (answerCount > 1 ? at : undefined);
  let answers = Array.from({ length: answerCount }, () => "");
  const calling: Event[] = [];
  for await (const event of events) {
    answers = answers.map((text, at) => text + format.textIn(event, which(at)));
    if (calling.length > 0 || format.isCalling(event)) calling.push(event);
    yield { event };
  }
  await checkAll(
    turn,
    answers.map((text, at) => afterThoughts(text) + format.callsAmong(calling, which(at))),
  );
}

async function* guard<Reply, Event>(
  turn: StreamedTurn<Reply, Event>,
  events: AsyncIterable<Event>,
): AsyncGenerator<Streamed<Reply, Event>> {
  const { ctx, format, query, history } = turn;
  const watch = await guardStream(ctx, { query, history }, servingScope(ctx.caller, turn));
  const mayBlock = await hasCorrections(turn);
  const thoughts = new Thoughts();
  const held = new HeldEvents(format);
  /** The events from the first tool call on. Pieces of parallel calls come in turns, so none is whole before the end. */
  const calling: Event[] = [];
  let opening: Event[] | undefined;
  let generated = "";

  for await (const event of events) {
    opening ??= [event];
    const text = thoughts.answerIn(format.textIn(event));
    generated += text;
    if (calling.length > 0 || format.isCalling(event)) calling.push(event);
    // A call ends the sentence before it, which need not wait for its arguments.
    const chunk = text || (calling[0] === event ? "\n" : "");
    const isBadCut = chunk !== "" && !(await watch.push(chunk));
    if (watch.isCaught) break;
    // Half of a JSON value could not be taken back, and would break the client's parser.
    const isIndivisible = calling.length > 0 || (turn.isStructured && generated !== "");
    const awaitsVerdict = format.isClosing(event) || (mayBlock && isIndivisible);
    held.add({ event, needs: awaitsVerdict ? EVERYTHING : watch.chunks, isBadCut });
    for (const each of held.release(watch.cleared)) yield { event: each };
  }

  const { mistakes, degraded } = await check(turn, generated + format.callsAmong(calling));
  if (mistakes.length > 0 || watch.isCaught) {
    return yield await resume(turn, {
      mistakes,
      draft: generated,
      sent: held.sent,
      envelope: format.replyOf(opening ?? []),
    });
  }
  // The headers have left, so a pass that no model stands behind says so where a ruling would.
  const errata: Ruling = { verdict: "passed", blocked: [], degraded };
  for (const event of held.release(EVERYTHING)) {
    yield { event: degraded && format.isClosing(event) ? { ...event, errata } : event };
  }
}
