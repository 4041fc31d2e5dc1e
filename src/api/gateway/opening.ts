import type { FullContext } from "../../flows/runtime.ts";
import type { ForeignCall } from "../operation.ts";
import { endpointFor } from "./models.ts";
import { ownFieldsOf, WITHOUT_OWN_FIELDS } from "./own-fields.ts";
import type { ChatRequest, Metered, Thread, Wire } from "./wire.ts";

export type OpenThread<Request, Reply, Event> = (
  ctx: FullContext,
  request: Request,
  subject: string | undefined,
) => Promise<Thread<Request, Reply, Event>>;

/** Parts a client's request into what it says to Errata, where it goes, and what is for the model. */
export async function openRequest<Request extends ChatRequest, Reply extends Metered, Event>(
  ctx: FullContext,
  wire: Wire<Request, Reply, Event>,
  input: Request,
  call: ForeignCall,
  openThread: OpenThread<Request, Reply, Event> = standingAlone,
) {
  const { scope, ...named } = ownFieldsOf(ctx, call.headers, input, wire.endUserOf(input));
  const endpoint = await endpointFor(ctx, input);
  // The fields as they were sent and in their order, which a provider's prompt cache may depend on.
  const sent = { ...(call.fields as Request), ...WITHOUT_OWN_FIELDS, model: endpoint.model };
  const thread = await openThread(ctx, wire.mend?.(sent) ?? sent, named.subject);
  return { scope, named: { ...named, subject: thread.subject }, endpoint, thread };
}

async function standingAlone<Request, Reply, Event>(
  _: FullContext,
  request: Request,
  subject: string | undefined,
): Promise<Thread<Request, Reply, Event>> {
  return { request, subject, replyOf: (reply) => reply, eventOf: (event) => event, async keep() {} };
}
