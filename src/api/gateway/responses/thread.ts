import { randomBytes } from "node:crypto";
import type { FullContext } from "../../../flows/runtime.ts";
import type { Thread } from "../wire.ts";
import { MOST_EARLIER, wholeInput } from "./conversation.ts";
import { inputOf } from "./items.ts";
import type { Event, Item, Reply, Request } from "./schema.ts";
import { keepResponse, requireHead, withoutKey } from "./store.ts";

/**
 * Errata keeps the earlier responses, and the provider is asked to keep none. So an id stands for what the client was
 * really given, belongs to one app, and works with a model of any format.
 */
export async function openThread(
  ctx: FullContext,
  request: Request,
  named: string | undefined,
): Promise<Thread<Request, Reply, Event>> {
  const { previous_response_id: previousId, store, instructions } = request;
  const previous = previousId ? await requireHead(ctx, previousId, named) : undefined;
  const earlier = previous ? [...previous.earlier, previous.key].slice(-MOST_EARLIER) : [];
  const subject = named ?? previous?.subject;
  const input = inputOf(request);
  const whole = await wholeInput(ctx, earlier, input, subject);

  const key = randomBytes(16).toString("hex");
  const keyed = (id: string) => `${id}_${key}`;
  const itemOf = (item: Item) => (item.id ? { ...item, id: keyed(item.id) } : item);
  const replyOf = <Some extends NonNullable<Event["response"]>>(reply: Some): Some => ({
    ...reply,
    id: `resp_${key}`,
    output: (reply.output ?? []).map(itemOf),
    // The provider repeats what it was sent, guidance included.
    instructions: instructions ?? null,
    previous_response_id: previousId ?? null,
    store: store ?? true,
  });

  return {
    request: {
      ...request,
      input: previous || Array.isArray(request.input) ? whole.map(forProvider) : request.input,
      previous_response_id: undefined,
      store: false,
    },
    subject,
    replyOf,
    eventOf: (event) => ({
      ...event,
      ...(event.response && { response: replyOf(event.response) }),
      ...(event.item && { item: itemOf(event.item) }),
      ...(event.item_id && { item_id: keyed(event.item_id) }),
    }),
    async keep({ output, ...envelope }, subject) {
      if (store !== false) await keepResponse(ctx, key, { head: { envelope, earlier }, input, output }, subject);
    },
  };
}

/** The provider has stored no thought, so it takes one only with its own content, and before what it led to. */
export function withReadableThoughts(request: Request): Request {
  if (!Array.isArray(request.input)) return request;
  const kept: Item[] = [];
  for (const item of request.input.toReversed()) {
    const next = kept.at(-1);
    const isFollowed = next && (next.role ?? "assistant") === "assistant";
    if (item.type !== "reasoning" || (isFollowed && (item.encrypted_content || item.content?.length))) kept.push(item);
  }
  return { ...request, input: kept.reverse() };
}

/** A provider would look an id up in its own store. Messages and calls need none, and the rest get back the one that they had. */
function forProvider(item: Item): Item {
  const { id, ...rest } = item;
  if (item.type === "message" || item.type === "function_call" || item.role) return rest;
  return id ? { ...item, id: withoutKey(id) } : item;
}
