import { settingsOf } from "../../core/settings/settings.ts";
import type { Model } from "../../flows/guarded-chat/chat.ts";
import { recording, recordReply } from "../../flows/guarded-chat/record.ts";
import { answerStream, canStream, type StreamedTurn } from "../../flows/guarded-chat/stream.ts";
import { beginTurn } from "../../flows/guarded-chat/turn.ts";
import { answerWhole } from "../../flows/guarded-chat/whole.ts";
import { memoriesToRecord } from "../../flows/prompt/memories.ts";
import type { FullContext } from "../../flows/runtime.ts";
import { ERROR_STATUS } from "../../platform/errors.ts";
import { providerNamed } from "../../platform/models/providers.ts";
import { asRefusal } from "../http/reply.ts";
import type { ForeignCall } from "../operation.ts";
import { eventStream } from "./event-stream.ts";
import { headersFor } from "./headers.ts";
import { endpointFor } from "./models.ts";
import { ownFieldsOf, WITHOUT_OWN_FIELDS } from "./own-fields.ts";
import { ProviderError } from "./provider.ts";
import { modelAt, type Upstream } from "./upstream.ts";
import type { ChatRequest, Metered, Wire } from "./wire.ts";

/** Reaches a model that speaks the other format. */
export type Translation<Request, Reply, Event> = (upstream: Upstream, request: Request) => Model<Reply, Event>;

/** The handler of a chat route: it takes a request in `wire`'s format through the guarded loop. */
export function relay<Request extends ChatRequest, Reply extends Metered, Event>(
  wire: Wire<Request, Reply, Event>,
  translation: Translation<Request, Reply, Event>,
) {
  return async (ctx: FullContext, input: Request, call: ForeignCall): Promise<Response> => {
    const { domain, ...named } = ownFieldsOf(ctx, call.headers, input, wire.endUserOf(input));
    const endpoint = await endpointFor(ctx, input);
    // The fields as they were sent and in their order, which a provider's prompt cache may depend on.
    const request = { ...(call.fields as Request), ...WITHOUT_OWN_FIELDS, model: input.model || endpoint.model };
    const isNative = providerNamed(endpoint.provider).format === wire.name;
    const upstream = { ctx, endpoint, call };
    const turn = await beginTurn(ctx, {
      ...wire.askOf(request),
      domain,
      isObserved: settingsOf(ctx.tenant).gatewayMode === "observe",
      format: wire,
      model: isNative ? modelAt(upstream, wire, request) : translation(upstream, request),
      // Last, since it may open a session, which a request that is refused must not.
      memories: await memoriesToRecord(ctx, named),
    });

    const bodyOf = (error: ProviderError) => (isNative && error.body) || wire.errorBody(error.status, error.message);
    try {
      if (request.stream && (await canStream(turn))) return await streamed(turn, request, call.signal, bodyOf);
      const { checkId, ...answered } = await answerWhole(turn);
      call.signal.throwIfAborted();
      await recordReply(turn, answered.reply);
      const headers = headersFor(turn, { ...answered, checkId });
      if (!request.stream) return Response.json(answered.reply, { headers });
      const writer = wire.writer(request);
      return eventStream([writer.finish(answered) + writer.end], headers);
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      return Response.json(bodyOf(error), { status: error.status, headers: { ...error.headers, ...headersFor(turn) } });
    }
  };

  async function streamed(
    turn: StreamedTurn<Reply, Event>,
    request: Request,
    hangUp: AbortSignal,
    bodyOf: (error: ProviderError) => object,
  ): Promise<Response> {
    const guarded = await answerStream(turn);
    const answer = turn.memories.session ? recording(turn, guarded, hangUp) : guarded;
    const writer = wire.writer(request);
    async function* frames(): AsyncGenerator<string> {
      try {
        for await (const next of answer) yield "event" in next ? writer.event(next.event) : writer.finish(next);
        if (writer.end) yield writer.end;
      } catch (error) {
        if (hangUp.aborted) return;
        if (error instanceof ProviderError) return yield writer.error(bodyOf(error));
        const { code, message } = asRefusal(error, turn.ctx.log, turn.ctx.requestId);
        yield writer.error(wire.errorBody(ERROR_STATUS[code], message, code));
      }
    }
    return eventStream(frames(), headersFor(turn));
  }
}
