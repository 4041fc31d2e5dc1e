import type { Evidence } from "../src/memory/corrections/check/evidence.ts";
import { check } from "../src/memory/corrections/check/pipeline.ts";
import { claimOf } from "../src/memory/corrections/claim/claim.ts";
import type { Texts } from "../src/memory/corrections/claim/texts.ts";
import { textsOf } from "../src/memory/corrections/evaluation/collection.ts";
import { collectionOf, type Models } from "../src/memory/corrections/evaluation/in-memory.ts";
import { type Contender, contendersFor } from "../src/memory/corrections/retrieve/search.ts";
import { DEFAULT_LIMIT } from "../src/memory/corrections/retrieve/serve.ts";
import type { Features } from "../src/platform/logistic.ts";
import { readConversation } from "../src/text/conversation.ts";
import { plain } from "../src/text/visible.ts";
import type { Check, Group, Query } from "./cases.ts";

/** What each stage made of one answer. */
export interface CheckTrial extends Check {
  group: Group;
  ranked: { isExpected: boolean; features: Features }[];
  weighed: Evidence<Texts>[];
  verdict: Awaited<ReturnType<typeof check<Texts>>>;
}

export interface SearchTrial extends Query {
  group: Group;
  contenders: Contender<Texts>[];
}

export interface Trials {
  /** For each pasted reply, whether its claim has the mistaken sentence. */
  claims: { group: Group; isRight: boolean }[];
  checks: CheckTrial[];
  searches: SearchTrial[];
}

export function isExpected({ expect }: Query, { correctionId }: Texts): boolean {
  return correctionId === String(expect);
}

/** Runs cases through the product's own pipeline and search, each group against its own corrections. */
export async function tryGroups(
  groups: readonly Group[],
  models: Models,
  only?: "candidates" | "checks" | "queries",
): Promise<Trials> {
  const trials: Trials = { claims: [], checks: [], searches: [] };
  for (const group of groups) {
    const collection = await collectionOf(group.corrections.map(textsOf), models);
    for (const [i, { quote }] of group.corrections.entries()) {
      const made = collection.index.get(String(i));
      if (quote && made)
        trials.claims.push({ group, isRight: claimOf(made).wrong.includes(plain(quote).slice(2, -2)) });
    }
    for (const each of only === "queries" ? [] : group.checks) {
      const { ranked, weighed }: Pick<CheckTrial, "ranked" | "weighed"> = { ranked: [], weighed: [] };
      const onRanked = (correction: Texts, features: Features) =>
        void ranked.push({ isExpected: isExpected(each, correction), features });
      const verify = only === "candidates" ? async () => undefined : collection.verify;
      const verdict = await check(
        { ...collection, verify, onRanked, onWeighed: (evidence) => void weighed.push(evidence) },
        each,
      );
      trials.checks.push({ ...each, group, ranked, weighed, verdict });
    }
    for (const each of only && only !== "queries" ? [] : group.queries) {
      trials.searches.push({
        ...each,
        group,
        contenders: await contendersFor(collection, readConversation(each), DEFAULT_LIMIT),
      });
    }
  }
  return trials;
}
