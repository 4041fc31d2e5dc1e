/** What the loop must know of a wire format's replies, and of the events that they are streamed in. */
export interface Format<Reply, Event> {
  /** The text of each answer, of which a request may ask for several. */
  answersIn(reply: Reply): string[];
  /** The reply marked as filtered, with `notice` in place of each blocked answer and all that came with it. */
  withhold(reply: Reply, isBlocked: readonly boolean[], notice: string): Reply;
  /** The reply with only this text and its tool calls. */
  withAnswer(reply: Reply, text: string): Reply;
  /** The text that an event adds to one answer or, without `answer`, to any. */
  textIn(event: Event, answer?: number): string;
  /** Two events with the first one's text put before the second's. Undefined where they belong to different parts. */
  moveText(from: Event, to: Event): [Event, Event] | undefined;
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
  answerCount: number;
  /** The answer must be JSON, so no words of ours may go into it. */
  isStructured: boolean;
  /** The answer is also spoken, and sound does not keep step with its transcript. */
  isSpoken: boolean;
}

export interface Chat<Reply, Event> extends Ask {
  domain: string | undefined;
  subject: string | undefined;
  format: Format<Reply, Event>;
  model: Model<Reply, Event>;
}

export interface Ruling {
  /** `corrected`: a second answer passed. `refused`: it did not. `observed`: a wrong answer was let through. */
  verdict: "passed" | "corrected" | "refused" | "observed";
  /** The ids of the corrections that an answer went against. */
  blocked: string[];
}

export interface Answered<Reply> extends Ruling {
  reply: Reply;
}
