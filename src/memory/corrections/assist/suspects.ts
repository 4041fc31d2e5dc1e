import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { ServingScope } from "../index/scope.ts";
import { nearestCorrections } from "../retrieve/nearest.ts";

/** More would cost tokens on every check, and a model attends less well to a long list. */
const MOST_SUSPECTS = 8;
const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？\n])/;

export interface Checked {
  answer: string;
  query?: string;
}

/** The few corrections that an answer might go against in other words. Each way of finding them gets its turn. */
export async function suspectsFor(
  ctx: CorrectionsContext,
  { answer, query = "" }: Checked,
  scope: ServingScope,
  warned: readonly Correction[],
): Promise<Correction[]> {
  const index = await ctx.indexes.current(ctx);
  const all = index.allIfFew(scope, MOST_SUSPECTS);
  if (all) return all;

  const byWords = [query, ...answer.split(SENTENCE_END)]
    .flatMap((text) => index.search(text, scope))
    .sort((a, b) => b.score - a.score)
    .map((hit) => hit.claim);
  const byMeaning = await nearestCorrections(ctx, `${query}\n${answer}`.trim(), scope, MOST_SUSPECTS);
  // A translation shares no words with its original, and a monolingual embedding does not place it.
  const byNumbers = index.citingNumbersOf(answer, scope);

  const ways = [warned, [...new Set(byWords)], byMeaning, byNumbers];
  const inTurns = Array.from({ length: MOST_SUSPECTS }, (_, rank) => ways.flatMap((found) => found[rank] ?? []));
  return [...new Set(inTurns.flat())].slice(0, MOST_SUSPECTS);
}
