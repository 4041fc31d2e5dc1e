import { settingsOf } from "../../core/settings/settings.ts";
import type { Correction } from "../../memory/corrections/correction.ts";
import { servingScope } from "../../memory/corrections/index/scope.ts";
import type { Answered, Ask, Format, Model } from "./chat.ts";
import { HeldEvents } from "./held-events.ts";
import { unescaped, unescaper } from "./json-escapes.ts";
import { restOf } from "./splice.ts";
import { idsOf, mistakesIn, noticeFor, regenerate, type Turn } from "./turn.ts";

/** Only the check of the whole answer clears this many chunks. */
const EVERYTHING = Number.POSITIVE_INFINITY;

/** A turn whose model and format can stream. */
export interface StreamedTurn<Reply, Event> extends Turn<Reply>, Ask {
  format: Format<Reply, Event>;
  model: Model<Reply, Event>;
}

/** One of the model's own events, or the reply that takes the place of all that remained of them. */
export type Streamed<Reply, Event> = { event: Event } | Answered<Reply>;

/** Whether the answer can be judged as it arrives. If not, it must be generated whole before any of it is sent. */
export async function canStream<Reply, Event>(turn: StreamedTurn<Reply, Event>): Promise<boolean> {
  const { ctx, isObserved, answerCount, isSpoken } = turn;
  if (isObserved || !(answerCount > 1 || isSpoken || settingsOf(ctx.tenant).semanticCheck)) return true;
  return !(await ctx.indexes.current(ctx)).hasClaims(servingScope(ctx.caller, turn.domain).domains);
}

/** Resolves once the model has accepted the request, so that its refusal can still be an HTTP error. */
export async function answerStream<Reply, Event>(
  turn: StreamedTurn<Reply, Event>,
): Promise<AsyncIterable<Streamed<Reply, Event>>> {
  const events = await turn.model.stream(turn.guidance);
  return turn.isObserved || turn.answerCount > 1 ? passOn(turn, events) : guard(turn, events);
}

async function* passOn<Reply, Event>(turn: StreamedTurn<Reply, Event>, events: AsyncIterable<Event>) {
  let answers = Array.from({ length: turn.answerCount }, () => "");
  for await (const event of events) {
    answers = answers.map((text, at) => text + turn.format.textIn(event, answers.length > 1 ? at : undefined));
    yield { event };
  }
  await Promise.all(answers.map((answer) => mistakesIn(turn, answer)));
}

async function* guard<Reply, Event>(
  turn: StreamedTurn<Reply, Event>,
  events: AsyncIterable<Event>,
): AsyncGenerator<Streamed<Reply, Event>> {
  const { ctx, format } = turn;
  const watch = (await ctx.indexes.current(ctx)).guardStream(turn.query, servingScope(ctx.caller, turn.domain));
  const readable = unescaper();
  const held = new HeldEvents(format);
  let opening: Event[] | undefined;
  let generated = "";

  for await (const event of events) {
    opening ??= [event];
    const text = format.textIn(event);
    generated += text;
    const chunk = text && readable(text);
    const isBadCut = chunk === undefined || (chunk !== "" && !watch.push(chunk));
    if (watch.isCaught) break;
    const needs = format.isClosing(event) ? EVERYTHING : watch.chunks + (chunk === undefined ? 1 : 0);
    held.add({ event, needs, isBadCut });
    for (const each of held.release(watch.cleared)) yield { event: each };
  }

  const mistakes = await mistakesIn(turn, generated);
  if (mistakes.length > 0 || watch.isCaught) yield await resume(turn, mistakes, held.sent, opening ?? []);
  else for (const event of held.release(EVERYTHING)) yield { event };
}

/** Generates the answer again, and keeps the part of it that the client does not have yet. */
async function resume<Reply, Event>(
  turn: StreamedTurn<Reply, Event>,
  mistakes: readonly Correction[],
  sent: string,
  opening: readonly Event[],
): Promise<Answered<Reply>> {
  const { ctx, format } = turn;
  const reply = await regenerate(turn, mistakes, sent).catch((error: unknown) => {
    // Only its name, since a provider's message may quote the user.
    const failure = error instanceof Error ? error.name : undefined;
    ctx.log.warn({ failure, requestId: ctx.requestId }, "a blocked stream got no second answer");
  });
  // It is too late for an HTTP error, which the client could retry.
  if (!reply) return refuse(turn, format.replyOf(opening), sent, idsOf(mistakes));

  const answer = format.answersIn(reply).join("\n").trim();
  const repeated = await mistakesIn(turn, answer);
  const blocked = idsOf([...mistakes, ...repeated]);

  const rest = restOf(answer, sent, turn.isStructured);
  // Two texts that are each right can say something wrong together.
  const joined = { answer: unescaped(sent + (rest ?? "")), query: turn.query };
  const { blocks } = (await ctx.indexes.current(ctx)).check(joined, servingScope(ctx.caller, turn.domain));
  if (rest !== undefined && repeated.length + blocks.length === 0) {
    return { reply: format.withAnswer(reply, rest), verdict: "corrected", blocked };
  }
  return refuse(turn, reply, sent, blocked);
}

function refuse<Reply, Event>(
  turn: StreamedTurn<Reply, Event>,
  reply: Reply,
  sent: string,
  blocked: string[],
): Answered<Reply> {
  const { format } = turn;
  const isBlocked = format.answersIn(reply).map(() => true);
  return { reply: format.withhold(reply, isBlocked, sent.trim() ? "" : noticeFor(turn)), verdict: "refused", blocked };
}
