import { z } from "zod";
import type { Correction } from "../memory/corrections/correction.ts";
import { servingScope } from "../memory/corrections/index/scope.ts";
import type { FullContext } from "./runtime.ts";

/** What a reply adds to anything remembered. */
export const overruled = z.object({
  correctedBy: z.array(z.string()).describe("The corrections that it goes against."),
});

/** The corrections that a remembered text goes against, best first. */
export type Overruler = (text: string) => Correction[];

/** Judges by words alone and records no outcome, so it is cheap enough for every text that a read returns. */
export async function overrulerFor(ctx: FullContext, domain?: string): Promise<Overruler> {
  const index = await ctx.indexes.current(ctx);
  const scope = servingScope(ctx.caller, domain);
  if (!index.hasClaims(scope.domains)) return () => [];
  return (text) => index.check({ answer: text }, scope).blocks.map(({ claim }) => claim);
}

/** Each item with `correctedBy`: the ids of the corrections that its text goes against. */
export async function withCorrectedBy<Item extends object>(
  ctx: FullContext,
  items: readonly Item[],
  textOf: (item: Item) => string,
  domain?: string,
): Promise<(Item & { correctedBy: string[] })[]> {
  const overruling = await overrulerFor(ctx, domain);
  return items.map((item) => ({ ...item, correctedBy: overruling(textOf(item)).map((each) => each.correctionId) }));
}

/** The ids of the corrections that one text goes against. */
export async function correctedBy(ctx: FullContext, text: string): Promise<string[]> {
  return (await overrulerFor(ctx))(text).map((each) => each.correctionId);
}
