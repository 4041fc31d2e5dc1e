import { parseJson } from "../../../platform/json.ts";
import { type Part, partsOf } from "../wire.ts";
import type { Event, Reply } from "./schema.ts";
import { Blocks, startOf } from "./writer.ts";

const ENVELOPE = { type: "message", role: "assistant" };
const NO_USAGE = { input_tokens: 0, output_tokens: 0 };

/** A whole reply as a stream. A provider's own fields are left out: they may repeat the answer, and would not wait. */
export function eventsOf({ id, model, content, stop_reason, stop_sequence = null, ...reply }: Reply): Event[] {
  const blocks = new Blocks();
  const usage = { ...NO_USAGE, ...reply.usage };
  return [
    startOf({ id, ...ENVELOPE, model, content, usage }),
    ...content.flatMap((block) => blocks.add(block)),
    ...blocks.close(),
    { type: "message_delta", delta: { stop_reason: stop_reason ?? "end_turn", stop_sequence }, usage },
    { type: "message_stop" },
  ];
}

/** A stream's blocks. A tool call's input is still the text that was streamed, in `partial_json`. */
export function blocksOf(events: readonly Event[]): Part[] {
  const blocks = new Map<number, Part>();
  for (const { type, index = 0, message, content_block, delta } of events) {
    for (const [at, block] of partsOf(message?.content).entries()) blocks.set(at, { ...block });
    if (content_block) blocks.set(index, { ...content_block });
    if (type !== "content_block_delta") continue;
    const block: Part = blocks.get(index) ?? { type: "text" };
    for (const field of ["text", "thinking", "signature", "partial_json"]) {
      if (delta?.[field]) block[field] = `${block[field] ?? ""}${delta[field]}`;
    }
    blocks.set(index, block);
  }
  return [...blocks.values()];
}

/** A stream as a whole reply, with its texts, thoughts and tool calls. */
export function replyOf(events: readonly Event[]): Reply {
  const content = blocksOf(events).map(({ partial_json, ...block }) =>
    partial_json ? { ...block, input: parseJson(String(partial_json)) ?? {} } : block,
  );
  const start = events.find(({ message }) => message)?.message;
  const end = events.findLast(({ type }) => type === "message_delta");
  const counted = Object.entries(end?.usage ?? {}).filter(([, count]) => count !== null);
  const usage = { ...NO_USAGE, ...start?.usage, ...Object.fromEntries(counted) };
  return { ...ENVELOPE, ...start, ...end?.delta, content, usage };
}
