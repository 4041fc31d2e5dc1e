import { z } from "zod";
import { optional, storable } from "../platform/text.ts";

const part = z.looseObject({ text: z.string().optional() });

/** A message as chat clients hold it, so that an app can send its own list. */
const turn = z.object({
  role: z.string().max(50).describe("Only turns of `user` and `assistant` are read."),
  content: z
    .union([z.string(), z.array(part)])
    .nullish()
    .transform((content) =>
      storable(Array.isArray(content) ? content.map(({ text }) => text ?? "").join("\n") : (content ?? "")),
    ),
});

export const history = optional(z.array(turn).max(1000)).describe(
  "The turns before `query`, oldest first. They tell what a follow-up is about.",
);

export type Turn = z.output<typeof turn>;

/** What an answer replies to. */
export interface Asked {
  query?: string | undefined;
  history?: readonly Turn[] | undefined;
}
