import { appSettingsOf } from "../../core/settings/apps.ts";
import type { Model } from "../../flows/guarded-chat/chat.ts";
import { recording, recordReply } from "../../flows/guarded-chat/record.ts";
import { answerStream, canStream, type Streamed } from "../../flows/guarded-chat/stream.ts";
import { beginTurn } from "../../flows/guarded-chat/turn.ts";
import { answerWhole } from "../../flows/guarded-chat/whole.ts";
import { memoriesToRecord } from "../../flows/prompt/memories.ts";
import type { FullContext } from "../../flows/runtime.ts";
import { ERROR_STATUS } from "../../platform/errors.ts";
import { asRefusal } from "../http/reply.ts";
import type { ForeignCall } from "../operation.ts";
import { eventStream } from "./event-stream.ts";
import { headersFor } from "./headers.ts";
import { type OpenThread, openRequest } from "./opening.ts";
import { ProviderError } from "./provider-error.ts";
import { routed } from "./route.ts";
import { nativeModel, type Upstream } from "./upstream.ts";
import type { ChatRequest, Metered, Thread, Wire } from "./wire.ts";

/** What some formats must remember between requests. */
interface Memory<Request, Reply, Event> {
  /** The model for a provider that speaks the client's format. */
  native?(upstream: Upstream, request: Request): Model<Reply, Event>;
  openThread?: OpenThread<Request, Reply, Event>;
}

/** The handler of a chat route: it takes a request in `wire`'s format through the guarded loop. */
export function relay<Request extends ChatRequest, Reply extends Metered, Event>(
  wire: Wire<Request, Reply, Event>,
  {
    native = (upstream, request) => nativeModel(upstream, wire, request),
    openThread,
  }: Memory<Request, Reply, Event> = {},
) {
  return async (ctx: FullContext, input: Request, call: ForeignCall): Promise<Response> => {
    const { scope, named, endpoint, thread } = await openRequest(ctx, wire, input, call, openThread);
    const { request } = thread;
    // Late, since it may open a session, which a request that is refused must not.
    const memories = await memoriesToRecord(ctx, named);
    const upstream = { ctx, endpoint, subject: memories.subject, call };
    const turn = await beginTurn(ctx, {
      ...wire.askOf(request),
      ...scope,
      memories,
      isObserved: appSettingsOf(ctx).gatewayMode === "observe",
      format: wire,
      model: routed(upstream, wire, request, native(upstream, request)),
    });

    try {
      if (request.stream && (await canStream(turn))) {
        const guarded = await answerStream(turn);
        const answer = memories.session ? recording(turn, guarded, call.signal) : guarded;
        return eventStream(frames(upstream, thread, answer), headersFor(turn));
      }
      const answered = await answerWhole(turn);
      call.signal.throwIfAborted();
      await recordReply(turn, answered.reply);
      const headers = headersFor(turn, answered);
      if (request.stream) return eventStream(frames(upstream, thread, [answered]), headers);
      const reply = thread.replyOf(answered.reply);
      await thread.keep(reply, memories.subject);
      return Response.json(reply, { headers });
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      return error.replyIn(wire, headersFor(turn));
    }
  };

  async function* frames(
    { ctx, call, subject }: Upstream,
    thread: Thread<Request, Reply, Event>,
    answer: AsyncIterable<Streamed<Reply, Event>> | Streamed<Reply, Event>[],
  ): AsyncGenerator<string> {
    const writer = wire.writer(thread.request);
    try {
      for await (const next of answer) {
        const frame =
          "event" in next
            ? writer.event(thread.eventOf(next.event))
            : writer.finish({ ...next, reply: thread.replyOf(next.reply) });
        // A client may follow up as soon as it has the last event.
        if (writer.written) await thread.keep(writer.written, subject);
        if (frame) yield frame;
      }
      if (writer.end) yield writer.end;
    } catch (error) {
      if (call.signal.aborted) return;
      if (error instanceof ProviderError) return yield writer.error(error.bodyIn(wire));
      const { code, message } = asRefusal(error, ctx.log, ctx.requestId);
      yield writer.error(wire.errorBody(ERROR_STATUS[code], message, code));
    }
  }
}
