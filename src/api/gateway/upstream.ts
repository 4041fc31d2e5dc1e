import type { z } from "zod";
import type { ChatEndpoint } from "../../core/models/endpoint.ts";
import { requireTokensLeft } from "../../core/models/usage.ts";
import { appSettingsOf } from "../../core/settings/apps.ts";
import { settingsOf } from "../../core/settings/settings.ts";
import type { Model } from "../../flows/guarded-chat/chat.ts";
import type { FullContext } from "../../flows/runtime.ts";
import { ModelFailure } from "../../platform/models/failure.ts";
import type { ForeignCall } from "../operation.ts";
import { estimateTokens, meter, sumUsage } from "./meter.ts";
import { DONE, ModelTimeout, type Post, postForEvents, postForJson } from "./provider.ts";
import type { ChatRequest, Metered, Usage, Wire } from "./wire.ts";

/** Where one client's request goes. */
export interface Upstream {
  ctx: FullContext;
  endpoint: ChatEndpoint;
  subject?: string | undefined;
  call: ForeignCall;
}

/** Writes the request with some guidance. `headers` stand in for the client's. */
type Draft<Request> = (guidance: string, streams: boolean) => Promise<{ request: Request; headers?: Headers }>;

/** A client's request to a model that speaks its format. */
export function nativeModel<Request extends ChatRequest, Reply extends Metered, Event>(
  upstream: Upstream,
  wire: Wire<Request, Reply, Event>,
  request: Request,
): Model<Reply, Event> {
  return modelAt(upstream, wire, async (guidance) => ({ request: guidance ? wire.guide(request, guidance) : request }));
}

/** Requests in the provider's own format, as a model that keeps to the tenant's caps and records what it uses. */
export function modelAt<Request extends ChatRequest, Reply extends Metered, Event>(
  { ctx, endpoint, call }: Upstream,
  wire: Wire<Request, Reply, Event>,
  draft: Draft<Request>,
): Model<Reply, Event> {
  let spent: Usage | undefined;

  async function prepare(request: Request, headers = call.headers): Promise<Post> {
    const json = JSON.stringify(request);
    await requireTokensLeft(ctx, endpoint.owner);
    call.signal.throwIfAborted();
    return { path: wire.path, headers: wire.headersFor(endpoint.apiKey, headers), json, signal: call.signal };
  }

  /** `generated` stands in for a count of output tokens that the provider has not given. */
  async function account({ json }: Post, reported: Usage | undefined, generated: number): Promise<void> {
    const counted = wire.tokensIn(reported ?? {});
    const tokens = {
      inputTokens: counted.inputTokens || estimateTokens(json),
      outputTokens: counted.outputTokens || generated,
    };
    const isReported = reported && counted.inputTokens > 0 && counted.outputTokens > 0;
    spent = sumUsage(spent ?? {}, isReported ? reported : wire.usageOf(tokens));
    await meter(ctx, endpoint, endpoint.model, tokens);
  }

  /** Giving up is no way round a cap: the provider has read the prompt. */
  const failing = (post: Post) => async (error: unknown) => {
    if (call.signal.aborted || error instanceof ModelTimeout) await account(post, undefined, 0);
    throw error;
  };

  async function* read(post: Post, source: AsyncIterable<unknown>, hidesReport: boolean): AsyncGenerator<Event> {
    let reported: Usage = {};
    let [text, count, hasEnded] = ["", 0, false];
    const inspect = wire.inspector?.();
    try {
      for await (const data of source) {
        hasEnded ||= data === DONE;
        if (data === DONE) continue;
        const event = conforming(wire.event, data);
        inspect?.(event);
        hasEnded ||= wire.isClosing(event);
        text += wire.textIn(event);
        count++;
        for (const [name, value] of Object.entries(wire.usageIn(event) ?? {})) reported[name] = value ?? reported[name];
        if (!(hidesReport && wire.usageReport?.is(event))) yield event;
      }
      if (!hasEnded) throw new ModelFailure("its stream ended before its answer did.");
    } finally {
      // Each event holds a token or more, also where it is part of a thought or of a tool call.
      const generated = Math.max(estimateTokens(text), count);
      if (!hasEnded) reported = wire.usageOf({ inputTokens: wire.tokensIn(reported).inputTokens, outputTokens: 0 });
      await account(post, reported, generated);
    }
  }

  /** Undefined unless the stream came to its end. */
  function join(arrived: unknown[]): Reply | undefined {
    const events = arrived.filter((data) => data !== DONE).map((data) => conforming(wire.event, data));
    return arrived.includes(DONE) || events.some(wire.isClosing) ? wire.replyOf(events) : undefined;
  }

  const split = (reply: unknown) => wire.eventsOf(conforming(wire.reply, reply));

  return {
    async complete(guidance) {
      const { request, headers } = await draft(guidance, false);
      const whole = request.stream ? { ...request, stream: false, stream_options: undefined } : request;
      const post = await prepare(whole, headers);
      const reply = conforming(wire.reply, await postForJson(ctx, endpoint, post, join).catch(failing(post)));
      const isFirst = !spent;
      await account(post, reply.usage ?? undefined, estimateTokens(wire.answersIn(reply).join("")));
      return isFirst ? reply : { ...reply, usage: spent };
    },

    async stream(guidance) {
      const { request, headers } = await draft(guidance, true);
      const asking = needsExactUsage(ctx, endpoint) ? wire.usageReport?.ask(request) : undefined;
      const post = await prepare(asking ?? request, headers);
      return read(post, await postForEvents(ctx, endpoint, post, split).catch(failing(post)), asking !== undefined);
    },
  };
}

/** Not every provider takes `stream_options`, so a request gains it only where tokens are someone else's or capped. */
function needsExactUsage(ctx: FullContext, { owner }: ChatEndpoint): boolean {
  const isCounted = owner === "operator" || settingsOf(ctx.tenant).maxModelTokensPerDay !== null;
  return isCounted && appSettingsOf(ctx).gatewayMode === "enforce";
}

/** What cannot be read cannot be checked, and so is not passed on. What can is passed on as it came. */
export function conforming<T>(schema: z.ZodType<T>, data: unknown): T {
  if (schema.safeParse(data).success) return data as T;
  throw new ModelFailure("its reply is not in the provider's format.");
}
