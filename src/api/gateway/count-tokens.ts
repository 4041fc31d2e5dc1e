import { z } from "zod";
import { appSettingsOf } from "../../core/settings/apps.ts";
import { queryFrom } from "../../flows/guarded-chat/turn.ts";
import { assemblePrompt } from "../../flows/prompt/assemble.ts";
import { historyFor } from "../../flows/prompt/history.ts";
import { drawsOnMemory, memoriesToRead } from "../../flows/prompt/memories.ts";
import type { FullContext } from "../../flows/runtime.ts";
import { formatsFor, NO_SUCH_ROUTE } from "../../platform/models/formats.ts";
import type { ForeignCall } from "../operation.ts";
import { estimateTokens } from "./meter.ts";
import { type OpenThread, openRequest } from "./opening.ts";
import { postForJson } from "./provider.ts";
import { ProviderError } from "./provider-error.ts";
import type { Upstream } from "./upstream.ts";
import type { ChatRequest, Metered, Wire } from "./wire.ts";

export const tokenCount = z.looseObject({ input_tokens: z.int() });

interface Counting<Request, Reply, Event> {
  /** After the format's own. */
  path: string;
  /** What the format's reply has beside the count. */
  envelope?: object;
  openThread?: OpenThread<Request, Reply, Event>;
  /** Has `count` count the request as a provider of this format would be sent it. */
  guided<T>(upstream: Upstream, request: Request, guidance: string, count: (sent: Request) => Promise<T>): Promise<T>;
}

/** Counts the prompt that the model would be sent, corrections and memory included. Nothing is served, so nothing is recorded. */
export function counter<Request extends ChatRequest, Reply extends Metered, Event>(
  wire: Wire<Request, Reply, Event>,
  { path, envelope, openThread, guided }: Counting<Request, Reply, Event>,
) {
  return async (ctx: FullContext, input: Request, call: ForeignCall): Promise<Response> => {
    const { scope, named, endpoint, thread } = await openRequest(ctx, wire, input, call, openThread);
    const ask = wire.askOf(thread.request);
    const memories = await memoriesToRead(ctx, named);
    // As in a turn, corrections alone have no budget unless the request gives one.
    if (!drawsOnMemory(memories)) memories.tokenBudget ??= Number.POSITIVE_INFINITY;
    const history = await historyFor(ctx, ask.history, memories);
    const { prompt } = await assemblePrompt(ctx, { query: queryFrom(ask.question), history, ...scope }, memories);
    const guidance = appSettingsOf(ctx).gatewayMode === "enforce" ? prompt : "";

    const upstream = { ctx, endpoint, subject: memories.subject, call };
    try {
      const counted = await guided(upstream, thread.request, guidance, (sent) => count(upstream, sent));
      return Response.json({ ...envelope, ...counted });
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      return error.without(guidance).replyIn(wire);
    }
  };

  async function count({ ctx, endpoint, call }: Upstream, request: Request): Promise<z.infer<typeof tokenCount>> {
    const json = JSON.stringify(request);
    const [spoken] = formatsFor(endpoint, { format: wire.name, hasTools: false });
    const headers = wire.headersFor(endpoint.apiKey, call.headers);
    const post = { path: wire.path + path, headers, json, signal: call.signal };
    const said = spoken === wire.name && (await postForJson(ctx, endpoint, post).catch(unlessUnserved));
    return tokenCount.safeParse(said).data ?? { input_tokens: estimateTokens(json) };
  }
}

/** Most servers that imitate a format do not count. */
function unlessUnserved(error: unknown): undefined {
  if (!(error instanceof ProviderError && NO_SUCH_ROUTE.includes(error.status))) throw error;
}
