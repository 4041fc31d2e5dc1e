import { readConversation } from "../../../text/conversation.ts";
import { read } from "../../../text/statements.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { ServingScope } from "../index/scope.ts";
import { entryIn } from "../retrieve/collection.ts";
import { Consultation } from "../retrieve/locate.ts";
import type { Checked } from "./pipeline.ts";

/** More would cost tokens on every check, and a model attends less well to a long list. */
export const MOST_SUSPECTS = 8;

/** With no verifier, the few corrections that an answer might go against in other words. Each way of finding them gets its turn. */
export async function suspectsFor(
  ctx: CorrectionsContext,
  checked: Checked,
  scope: ServingScope,
  warned: readonly Correction[],
  signal: AbortSignal,
): Promise<Correction[]> {
  const index = await ctx.indexes.current(ctx);
  const all = index.allIfFew(scope, MOST_SUSPECTS);
  if (all) return all;

  const { answer } = checked;
  const { question } = readConversation(checked);
  const byWords = [question, ...read(answer)]
    .flatMap(({ tokens }) => index.search(tokens, scope))
    .sort((a, b) => b.score - a.score)
    .map((hit) => hit.correction);
  const models = new Consultation(ctx, () => signal);
  const locate = models.general(scope.domains)?.locate;
  const nearest = await (await locate?.(`${question.text}\n${answer}`.trim()))?.(2 * MOST_SUSPECTS, []);
  const byMeaning = nearest?.flatMap(({ itemId }) => entryIn({ index, scope }, itemId)?.correction ?? []) ?? [];
  // A translation shares no words with its original, and a monolingual embedding does not place it.
  const byNumbers = index.citingNumbersOf(answer, scope);

  const ways = [warned, [...new Set(byWords)], byMeaning, byNumbers];
  const inTurns = Array.from({ length: MOST_SUSPECTS }, (_, rank) => ways.flatMap((found) => found[rank] ?? []));
  return [...new Set(inTurns.flat())].slice(0, MOST_SUSPECTS);
}
