import type { Message } from "../../memory/conversations/messages.ts";
import type { ScopeRequest } from "../../memory/corrections/index/scope.ts";
import type { Turn } from "../../text/conversation.ts";
import type { Memories } from "../prompt/memories.ts";

/** What the loop must know of a model's replies. */
export interface ReplyFormat<Reply> {
  /** The text of each answer, of which a request may ask for several. */
  answersIn(reply: Reply): string[];
  /** The tool calls of one answer, as the lines that follow its text in a check. */
  callsIn(reply: Reply, answer: number): string;
  /** The reply, with the usage of a later one. */
  withUsageOf(reply: Reply, later: Reply): Reply;
  /** The reply marked as filtered, with `notice` in place of each blocked answer and all that came with it. */
  withhold(reply: Reply, isBlocked: readonly boolean[], notice: Notice): Reply;
}

export interface Notice {
  text: string;
  /** The client would parse the answer, so the text must go where its format has refusals. */
  isStructured: boolean;
}

/** And of the events that they are streamed in. */
export interface Format<Reply, Event> extends ReplyFormat<Reply> {
  /** The reply with only this text and its tool calls, and the reasoning that must go back with them. */
  withAnswer(reply: Reply, text: string): Reply;
  /** The text that an event adds to one answer or, without `answer`, to any. */
  textIn(event: Event, answer?: number): string;
  /** Two events with the first one's text put before the second's. Undefined where they belong to different parts. */
  moveText(from: Event, to: Event): [Event, Event] | undefined;
  /** True at least of the event that begins a call to one of the client's tools. */
  isCalling(event: Event): boolean;
  /** As `callsIn`, of the events from the first call on. */
  callsAmong(events: readonly Event[], answer?: number): string;
  /** Whether a client takes the event to mean that the answer is over. */
  isClosing(event: Event): boolean;
  /** The reply that these events add up to. */
  replyOf(events: readonly Event[]): Reply;
}

/** One request to a model, which can be sent again with other guidance. Empty guidance leaves it as it came. */
export interface Model<Reply, Event> {
  /** Its usage includes that of the calls before it. */
  complete(guidance: string): Promise<Reply>;
  /** Resolves once the model has accepted the request. Leaving the loop over its events cancels the call. */
  stream(guidance: string): Promise<AsyncIterable<Event>>;
}

/** What a request asks, whatever its format. */
export interface Ask {
  /** The user's latest words. */
  question: string;
  /** What was said before them. Default: the latest turns of the session that the request names. */
  history?: Turn[] | undefined;
  /** The request brings the result of a tool that was called for this question. */
  hasCalledTools: boolean;
  /** The request ends in the assistant's words: a start that the client wrote, or an earlier answer to go on with. */
  isBegun: boolean;
  answerCount: number;
  /** The answer must be JSON, so no words of ours may go into it. */
  isStructured: boolean;
  /** The answer is also spoken, and sound does not keep step with its transcript. */
  isSpoken: boolean;
}

export interface Chat<Reply> extends Pick<Ask, "question" | "history" | "isStructured">, ScopeRequest {
  memories: Memories;
  /** Stored texts that the model is sent beside the guidance. */
  alsoShown?: readonly string[];
  /** A session's system messages, oldest first, which go into the guidance. */
  instructions?: readonly Message[];
  /** Outcomes are recorded, and neither the request nor the reply is changed. */
  isObserved: boolean;
  format: ReplyFormat<Reply>;
  model: Pick<Model<Reply, never>, "complete">;
}

export const VERDICTS = ["passed", "corrected", "refused", "observed"] as const;

export interface Ruling {
  /** `corrected`: a second answer passed. `refused`: it did not. `observed`: a wrong answer was let through. */
  verdict: (typeof VERDICTS)[number];
  /** The ids of the corrections that an answer went against. */
  blocked: string[];
  /** A model that should have read the answer did not. */
  degraded?: true | undefined;
}

export interface Answered<Reply> extends Ruling {
  reply: Reply;
}
