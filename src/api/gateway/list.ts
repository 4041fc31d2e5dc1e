import { z } from "zod";

/** A page of a list, as both providers write one. */
export function listSchema<Entry extends z.ZodType>(entry: Entry) {
  return z.object({
    object: z.literal("list"),
    data: z.array(entry),
    has_more: z.boolean(),
    first_id: z.string().nullable(),
    last_id: z.string().nullable(),
  });
}

export function listOf<Entry extends { id?: string | null | undefined }>(data: Entry[], has_more = false) {
  return { object: "list" as const, data, has_more, first_id: data[0]?.id ?? null, last_id: data.at(-1)?.id ?? null };
}
