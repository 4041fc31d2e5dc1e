import { and, desc, eq, gt, isNull, or, sql } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { Scope } from "../match/correction-index.ts";
import { nearestCorrections } from "../serving/nearest.ts";

/** More would cost tokens on every check, and a model attends less well to a long list. */
const MOST_SUSPECTS = 8;
const MOST_NUMBERS = 50;
const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？\n])/;

export interface Checked {
  answer: string;
  query?: string;
}

/** The few corrections that an answer might go against in other words. Each way of finding them gets its turn. */
export async function suspectsFor(
  ctx: CorrectionsContext,
  { answer, query = "" }: Checked,
  scope: Scope<Correction>,
  warned: readonly Correction[],
): Promise<Correction[]> {
  const index = await ctx.indexes.current(ctx);
  const { ids, isEverything } = await citingItsNumbers(ctx, answer, scope.domains);
  const listed = ids.flatMap((id) => index.get(id) ?? []);
  if (isEverything) return listed;

  const byWords = [query, ...answer.split(SENTENCE_END)]
    .flatMap((text) => index.search(text, scope))
    .sort((a, b) => b.score - a.score)
    .map((hit) => hit.claim);
  const byMeaning = await nearestCorrections(ctx, `${query}\n${answer}`.trim(), scope.domains, MOST_SUSPECTS);

  const ways = [warned, [...new Set(byWords)], byMeaning, listed];
  const inTurns = Array.from({ length: MOST_SUSPECTS }, (_, rank) => ways.flatMap((found) => found[rank] ?? []));
  return [...new Set(inTurns.flat())].slice(0, MOST_SUSPECTS);
}

/**
 * A translation shares no words with its original, and a monolingual embedding does not place it. Its digits
 * survive, though; and where there are only a few corrections in all, there is no need to choose.
 */
async function citingItsNumbers(ctx: CorrectionsContext, answer: string, domains: readonly string[] | undefined) {
  const { correctionId, status, domain, expiresAt, wrongPattern, inheritedWrong } = corrections;
  const numbers = [...new Set(answer.normalize("NFKC").match(/\d{1,20}/g))].slice(0, MOST_NUMBERS);
  const pattern = `(^|[^0-9])(${numbers.join("|")})([^0-9]|$)`;
  const cites = sql<boolean>`array_to_string(${wrongPattern} || ${inheritedWrong}, ' ') ~ ${pattern}`;
  const unexpired = or(isNull(expiresAt), gt(expiresAt, new Date().toISOString()));
  const rows = await ctx.db
    .select({ correctionId, cites })
    .from(corrections)
    .where(and(eq(status, "active"), unexpired, domains && anyOf(domain, domains)))
    .orderBy(...(numbers.length > 0 ? [desc(cites)] : []))
    .limit(MOST_SUSPECTS + 1);

  const isEverything = rows.length <= MOST_SUSPECTS;
  const kept = rows.filter((row) => isEverything || (numbers.length > 0 && row.cites));
  return { ids: kept.map((row) => row.correctionId), isEverything };
}
