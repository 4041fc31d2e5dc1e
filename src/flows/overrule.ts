import { z } from "zod";
import { judgeAnswer, type Patience } from "../memory/corrections/check/judge-answer.ts";
import type { Correction } from "../memory/corrections/correction.ts";
import { type ScopeRequest, servingScope } from "../memory/corrections/index/scope.ts";
import { paced } from "../platform/pace.ts";
import type { FullContext } from "./runtime.ts";
import { TimeBudget } from "./time-budget.ts";

/** A longer list is bulk work, and waits behind the answers that users are waiting for. */
const LONGEST_URGENT_LIST = 20;

/** What a reply adds to anything remembered. */
export const overruled = z.object({
  correctedBy: z.array(z.string()).describe("The corrections that it goes against."),
  degraded: z.boolean().optional().describe("True: a model gave no answer in time, so `correctedBy` may lack some."),
});

type Overruled = z.infer<typeof overruled>;

/** The corrections that a remembered text goes against, best first. */
export type Overruler = (text: string, options?: { byWords: boolean }) => Promise<Correction[]>;

/** Gets the check's verdict on each text, and records no outcome. */
export async function overrulerFor(ctx: FullContext, time: TimeBudget, request?: ScopeRequest): Promise<Overruler> {
  const binding = servingScope(ctx.caller, request);
  // A rule says what not to tell a user, which makes no memory untrue.
  const scope = { ...binding, accepts: (each: Correction) => each.kind !== "rule" && binding.accepts(each) };
  if (!(await ctx.indexes.current(ctx)).hasClaims(scope.domains)) return async () => [];
  return async (answer, options) => {
    const judge = (patience: Patience) => judgeAnswer(ctx, { answer }, scope, patience);
    const { blocks } = await (options?.byWords ? judge({ signal: AbortSignal.abort() }) : time.spend(judge));
    return blocks.map(({ correction }) => correction);
  };
}

export function timeForList(ctx: FullContext, { length }: readonly unknown[]): TimeBudget {
  return new TimeBudget(ctx, length > LONGEST_URGENT_LIST ? "backlog" : "query");
}

/** Each item with `correctedBy`: the ids of the corrections that its text goes against. The first get the time first. */
export async function withCorrectedBy<Item extends object>(
  ctx: FullContext,
  items: readonly Item[],
  textOf: (item: Item) => string,
  { time = timeForList(ctx, items), ...scope }: ScopeRequest & { time?: TimeBudget } = {},
): Promise<(Item & Overruled)[]> {
  const overruler = await overrulerFor(ctx, time, scope);
  const judged = [];
  for await (const item of paced(items))
    judged.push({ ...item, ...overruledBy(idsOf(await overruler(textOf(item))), time) });
  return judged;
}

/** The same for one text. */
export async function judgeText(ctx: FullContext, text: string): Promise<Overruled> {
  const time = new TimeBudget(ctx);
  const overruler = await overrulerFor(ctx, time);
  return overruledBy(idsOf(await overruler(text)), time);
}

export function overruledBy(correctedBy: string[], { degraded }: TimeBudget): Overruled {
  return { correctedBy, ...(degraded && { degraded }) };
}

export function idsOf(corrections: readonly { correctionId: string }[]): string[] {
  return [...new Set(corrections.map(({ correctionId }) => correctionId))];
}
