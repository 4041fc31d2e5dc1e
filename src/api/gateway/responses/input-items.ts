import { z } from "zod";
import type { FullContext } from "../../../flows/runtime.ts";
import { Refusal } from "../../../platform/errors.ts";
import { listOf, listSchema } from "../list.ts";
import { wholeInput } from "./conversation.ts";
import { textPart } from "./items.ts";
import { type Item, item } from "./schema.ts";
import { findParts, requireHead } from "./store.ts";

export const page = z.object({
  after: z.string().optional().describe("The last item of the page before."),
  limit: z.coerce.number<number>().int().min(1).max(100).default(20),
  order: z.enum(["asc", "desc"]).default("desc"),
});

export const itemList = listSchema(item);

/** What led to a response, its earlier turns included. */
export async function listInputItems(
  ctx: FullContext,
  id: string,
  { after, limit, order }: z.output<typeof page>,
  named: string | undefined,
): Promise<z.infer<typeof itemList>> {
  const { key, earlier, subject } = await requireHead(ctx, id, named);
  const input = (await findParts(ctx, "input", [key], subject)).get(key)?.value ?? [];
  const items = withOwnIds(await wholeInput(ctx, earlier, input, subject));
  if (order === "desc") items.reverse();
  const start = after ? items.findIndex((each) => each.id === after) + 1 : 0;
  if (after && start === 0) throw new Refusal("invalid_input", "after: is not the id of one of this response's items.");
  return listOf(items.slice(start, start + limit).map(spelledOut), start + limit < items.length);
}

/** An id marks a place in the list, and a client's own items may lack one or share one. */
function withOwnIds(items: Item[]): Item[] {
  const taken = new Set<string>();
  return items.map((each, at) => {
    const id = each.id && !taken.has(each.id) ? each.id : `item_${at}`;
    taken.add(id);
    return { ...each, id };
  });
}

/** A request may give a message as only a role and a text. */
function spelledOut(given: Item): Item {
  const { role, content: text } = given;
  if (!role) return given;
  if (typeof text !== "string") return { ...given, type: "message" };
  return { ...given, type: "message", content: [role === "assistant" ? textPart(text) : { type: "input_text", text }] };
}
