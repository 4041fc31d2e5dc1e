import type { Model } from "../../flows/guarded-chat/chat.ts";
import { inSpokenFormat } from "../../platform/models/formats.ts";
import type { WireFormat } from "../../platform/models/providers.ts";
import { retirementHint } from "../../platform/models/retirement.ts";
import { anthropic } from "./anthropic/wire.ts";
import { openai } from "./openai/wire.ts";
import { ProviderError } from "./provider-error.ts";
import { responses } from "./responses/wire.ts";
import { translated } from "./translate/translate.ts";
import type { Upstream } from "./upstream.ts";
import type { ChatRequest, Metered, Wire } from "./wire.ts";

/** The model for a client's request, in whichever format its provider takes that. */
export function routed<Request extends ChatRequest, Reply extends Metered, Event>(
  upstream: Upstream,
  client: Wire<Request, Reply, Event>,
  request: Request,
  native: Model<Reply, Event>,
): Model<Reply, Event> {
  const models: Record<WireFormat, Model<Reply, Event>> = {
    chat: translated(upstream, client, request, openai),
    responses: translated(upstream, client, request, responses),
    messages: translated(upstream, client, request, anthropic),
    [client.name]: native,
  };
  const { endpoint } = upstream;
  const want = { format: client.name, hasTools: Array.isArray(request.tools) && request.tools.length > 0 };

  async function attempt<T>(guidance: string, call: (model: Model<Reply, Event>) => Promise<T>): Promise<T> {
    try {
      return await inSpokenFormat(endpoint, want, (format) => call(models[format]));
    } catch (thrown) {
      if (!(thrown instanceof ProviderError)) throw thrown;
      const error = thrown.without(guidance);
      const hint = retirementHint(endpoint, error.status, JSON.stringify([error.message, error.labels]));
      throw hint ? error.with({ message: `${hint} It said: ${error.message}` }) : error;
    }
  }
  return {
    complete: (guidance) => attempt(guidance, (model) => model.complete(guidance)),
    stream: (guidance) => attempt(guidance, (model) => model.stream(guidance)),
  };
}
