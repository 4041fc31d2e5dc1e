import type { Model } from "../../../flows/guarded-chat/chat.ts";
import { Refusal } from "../../../platform/errors.ts";
import { requestFor } from "../../../platform/models/language-model.ts";
import { ProviderError } from "../provider-error.ts";
import { modelAt, type Upstream } from "../upstream.ts";
import type { ChatRequest, Composer, Metered, Wire } from "../wire.ts";
import { untranslatable } from "./prompt.ts";

/** Answers a request in the `client` format with a model that speaks another. */
export function translated<
  Request extends ChatRequest,
  Reply extends Metered,
  Event,
  Sent extends ChatRequest,
  Got extends Metered,
  Piece,
>(
  upstream: Upstream,
  client: Wire<Request, Reply, Event>,
  request: Request,
  spoken: Wire<Sent, Got, Piece>,
): Model<Reply, Event> {
  const model = modelAt(upstream, spoken, async (guidance, streams) => {
    const call = client.callOf(guidance ? client.guide(request, guidance) : request);
    const { body, headers } = await requestFor(upstream.endpoint, spoken.name, call, streams).catch(refuseCall);
    const sent = body as Sent;
    return { request: (streams && spoken.usageReport?.ask(sent)) || sent, headers };
  });

  async function* eventsOf(pieces: AsyncIterable<Piece>, composer: Composer<Event>): AsyncGenerator<Event> {
    const arrived: Piece[] = [];
    let hasBegun = false;
    try {
      for await (const piece of pieces) {
        if (arrived.push(piece) === 1) yield* composer.start();
        const text = spoken.wordsIn(piece, hasBegun);
        hasBegun ||= text !== "";
        if (text) yield* composer.text(text, spoken.refusesIn?.(piece));
      }
    } catch (error) {
      inOwnWords(error);
    }
    if (arrived.length === 0) yield* composer.start();
    // Pieces of parallel calls may come in turns, so none is whole before the end.
    yield* composer.end(spoken.gistOf(spoken.replyOf(arrived)));
  }

  return {
    async complete(guidance) {
      const gist = spoken.gistOf(await model.complete(guidance).catch(inOwnWords));
      const composer = client.composer({ ...request, stream: false });
      return client.replyOf([
        ...composer.start(),
        ...(gist.text ? composer.text(gist.text, gist.isRefusal) : []),
        ...composer.end(gist),
      ]);
    },
    stream: async (guidance) => eventsOf(await model.stream(guidance).catch(inOwnWords), client.composer(request)),
  };
}

/** The SDK has looked only at the request, so what it throws is the request's fault. */
function refuseCall(error: unknown): never {
  if (error instanceof Refusal || !(error instanceof Error)) throw error;
  throw untranslatable(
    "body",
    "functionality" in error ? String(error.functionality) : `the request (${error.message})`,
  );
}

/** A client knows only its own format's types of error. A code such as `context_length_exceeded` still helps it. */
function inOwnWords(error: unknown): never {
  throw error instanceof ProviderError ? error.with({ labels: { code: error.labels.code } }) : error;
}
