import { z } from "zod";
import type { Answered, Ask, Format } from "../../flows/guarded-chat/chat.ts";
import { memoryRequest } from "../../flows/prompt/memories.ts";

/** A piece of a message, as both formats have them. What is not named here passes through. */
export const part = z.looseObject({ type: z.string(), text: z.string().optional() });
export const content = z.union([z.string(), z.array(part)]);

export type Part = z.infer<typeof part>;
export type Content = z.infer<typeof content>;

export const chatRequest = z.looseObject({
  model: z.string().nullish().describe("The tenant's `llm` model, which is the default, or one of `gatewayModels`."),
  stream: z.boolean().nullish(),
  // Errata's own fields, which the model is not sent.
  ...memoryRequest.shape,
});

export type ChatRequest = z.infer<typeof chatRequest>;

export const usage = z.record(z.string(), z.unknown());

export type Usage = z.infer<typeof usage>;

export interface Tokens {
  inputTokens: number;
  outputTokens: number;
}

/** A chat API: how its requests are read and changed, and how its replies are read and written. */
export interface Wire<Request extends ChatRequest, Reply extends Metered, Event> extends Format<Reply, Event> {
  name: "openai" | "anthropic";
  /** Under a provider's base URL. */
  path: string;
  headersFor(apiKey: string | undefined, fromClient: Headers): Record<string, string>;

  askOf(request: Request): Ask;
  /** The protocol's own field for the end user's id. */
  endUserOf(request: Request): unknown;
  /** Adds text next to the latest question, so that all before it stays in the provider's prompt cache. */
  guide(request: Request, guidance: string): Request;

  reply: z.ZodType<Reply>;
  event: z.ZodType<Event>;
  eventsOf(reply: Reply): Event[];
  usageIn(event: Event): Usage | null | undefined;
  tokensIn(usage: Usage): Tokens;
  usageOf(tokens: Tokens): Usage;
  /** Where a stream reports usage only on request: the request that asks, unless it already does, and the report. */
  usageReport?: { ask(request: Request): Request | undefined; is(event: Event): boolean };

  writer(request: Request): Writer<Reply, Event>;
  errorBody(status: number, message: string, code?: string): object;
}

export interface Metered {
  usage?: Usage | null | undefined;
}

/** Writes one stream as server-sent events. */
export interface Writer<Reply, Event> {
  event(event: Event): string;
  /** Ends the answer with this reply, from wherever the events have left off. */
  finish(answered: Answered<Reply>): string;
  error(body: object): string;
  /** What follows the last event of a stream that went well. */
  end: string;
}

export function withUsageOf<Reply extends Metered>(reply: Reply, { usage }: Reply): Reply {
  return { ...reply, usage };
}

export function partsOf(given: Content | null | undefined): Part[] {
  return typeof given === "string" ? [{ type: "text", text: given }] : (given ?? []);
}

export function textOf(given: Content | null | undefined, separator = "\n"): string {
  return partsOf(given)
    .flatMap(({ text }) => text ?? [])
    .join(separator);
}

export function countOf(value: unknown): number {
  return typeof value === "number" && value > 0 && value < 2 ** 29 ? Math.ceil(value) : 0;
}
