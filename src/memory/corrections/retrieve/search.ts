import type { Calibration } from "../../../core/embeddings/calibration.ts";
import { type Features, probability } from "../../../platform/logistic.ts";
import type { Conversation } from "../../../text/conversation.ts";
import { formOf, type Texts } from "../claim/texts.ts";
import type { Hit } from "../index/search.ts";
import calibration from "./calibration.json" with { type: "json" };
import { type Collection, entryIn, type Locator, measureAll, rulesIn, threadOf, vicinityOf } from "./collection.ts";
import { isEnglish, isHowTo, isOpposite, overlapWith } from "./overlap.ts";

/** What a query is searched in, and with. */
export interface Searcher<C extends Texts> extends Collection<C> {
  /** By the model that serves the tenant's other memories too. */
  general?: { locate: Locator; model(): Calibration } | undefined;
}

/** A correction that may bear on a conversation. */
export interface Contender<C> {
  correction: C;
  /** Undefined: no model has measured it, so its words decide. */
  similarities: { general: number | undefined; claim: number | undefined } | undefined;
  features: Features;
  /** Which weights score it. */
  scale?: keyof typeof calibration;
  /** It is served whatever the threshold. */
  stands: boolean;
}

/** How many of each model's nearest to weigh. The right one may be behind some that only look like the query. */
const DEPTH = 8;
/** Among many near corrections, one is nearest by chance. The crowd is the one at this rank. */
const CROWD_RANK = 4;
/** It counts from this far below the model's threshold. */
const CROWD_FROM = 0.2;
/** A lexical hit that names this much of the subject is served, however far its vectors are. */
const NAMED_SHARE = 0.8;
/** A correction this much less likely than the best is about something else. */
const SHARE_OF_BEST = 1 / 3;

/** Puts forward the corrections that words or vectors tie to a conversation, with the evidence for each. */
export async function contendersFor<C extends Texts>(
  searcher: Searcher<C>,
  conversation: Conversation,
  limit: number,
): Promise<Contender<C>[]> {
  const { index, scope, general, claims } = searcher;
  const { question, topic, earlier, isFollowUp } = conversation;
  const thread = [...topic, question].flatMap(({ tokens }) => tokens);
  const search = (tokens: typeof question.tokens) =>
    index.search(tokens, scope, limit).filter(({ correction }) => !isOpposite(question.tokens, correction));
  const own = search(question.tokens);
  // "How much is the deposit?" may name a subject after all, and then the earlier turns do not matter.
  const hits = own[0]?.confident || !isFollowUp ? own : mergeHits(own, search(thread));
  const byWords = hits.map(({ correction }) => ({ correction, similarities: undefined, features: {}, stands: true }));
  // Words that settle which fact is asked for say nothing of the rules that bear on the answer.
  const isSettled = own[0]?.confident && own[0].correction.kind === "fact";
  const rules = rulesIn(index.shelves(scope));
  if ((isSettled && rules.length === 0) || !question.text || !index.hasClaims(scope.domains) || !(general || claims))
    return byWords;

  const positions = await Promise.all([
    general?.locate([...topic, question].map(({ text }) => text).join("\n")),
    isFollowUp ? undefined : claims?.(question.text),
    earlier.length > 0 ? claims?.(threadOf(conversation)) : undefined,
  ]);
  const model = general?.model();
  const understands = model && (!model.englishOnly || isEnglish(conversation.statements));
  const hitIds = hits.map(({ correction }) => correction.correctionId);
  const vicinities = [understands ? positions[0] : undefined, ...positions.slice(1)].map((position) =>
    vicinityOf(position, Math.max(DEPTH, limit)),
  );
  const measured = await measureAll(await Promise.all(vicinities), [...hitIds, ...rules]);

  const found = [...measured].flatMap(([id, [cosine, ...toClaim]]) => {
    const correction = entryIn(searcher, id)?.correction;
    const known = toClaim.filter((each) => each !== undefined);
    // Each model has its own scale. A vector of zeros says nothing.
    const similarities = {
      general: cosine && model ? cosine - model.threshold : undefined,
      claim: known.length > 0 ? Math.max(...known) : undefined,
    };
    return correction ? { correction, similarities } : [];
  });
  const crowdOf = (kind: Texts["kind"]) => {
    const cosines = found.flatMap(({ correction, similarities }) =>
      correction.kind === kind ? (similarities.general ?? []) : [],
    );
    return Math.max(0, (cosines.sort((a, b) => b - a)[CROWD_RANK - 1] ?? -1) + CROWD_FROM);
  };
  const crowds = { fact: crowdOf("fact"), rule: crowdOf("rule") };

  const overlapOf = overlapWith(thread);
  return found.flatMap(({ correction, similarities }): Contender<C> | [] => {
    const hit = byWords.find((each) => each.correction === correction);
    const isUnmeasured = similarities.general === undefined && similarities.claim === undefined;
    if (isUnmeasured || (isSettled && correction.kind === "fact")) return hit ?? [];
    if (isOpposite(question.tokens, correction)) return [];
    const { subjectShare, queryShare, renamedShare, replacesName, hasNames, hasKeyword } = overlapOf(correction);
    const features = {
      renamedShare,
      // Shared words raise a similarity by themselves. This is 0 where they share nothing, or one holds all of the other.
      halfShared: 2 * Math.min(subjectShare, 1 - subjectShare, 1 - queryShare),
      noGeneral: Number(similarities.general === undefined),
      crowd: crowds[correction.kind],
    };
    const scale = similarities.claim === undefined ? "general" : scaleOf(correction);
    // Vectors hardly tell one name from another: "the Basic plan" is as near as "the Pro plan".
    if (renamedShare === 1 && !hit && (replacesName || scale === "general")) return [];
    const isNamed =
      hasKeyword ||
      (subjectShare >= NAMED_SHARE && renamedShare === 0) ||
      (hasNames && (scale === "both" || scale === "fact"));
    return {
      correction,
      similarities,
      features,
      scale,
      stands: hit !== undefined && (isNamed || model?.measured === false),
    };
  });
}

function scaleOf(correction: Texts): keyof typeof calibration {
  const form = formOf(correction);
  if (form !== "mistake") return form;
  return isHowTo(correction) ? "howTo" : "both";
}

/** The corrections to serve, best first. `stricter` is how far the threshold has been set above the model's own. */
export function choose<C extends Texts>(contenders: readonly Contender<C>[], limit: number, stricter = 0): C[] {
  const scored = contenders.map((contender) => ({ ...contender, ...scoreOf(contender, stricter) }));
  const bestOf = (kind: Texts["kind"]) =>
    Math.max(...scored.map((each) => (each.correction.kind === kind ? each.chance : 0)));
  const best = { fact: bestOf("fact"), rule: bestOf("rule") };
  return scored
    .filter(
      ({ correction, chance, least, stands }) =>
        stands || chance >= Math.max(least, best[correction.kind] * SHARE_OF_BEST),
    )
    .sort((a, b) => Number(b.stands) - Number(a.stands) || b.chance - a.chance)
    .slice(0, limit)
    .map(({ correction }) => correction);
}

export function featuresOf({ similarities, features }: Contender<unknown>, stricter = 0): Features {
  const { general, claim } = similarities ?? {};
  return { ...features, general: general === undefined ? 0 : general - stricter, claim: (claim ?? 0) - stricter };
}

function scoreOf(contender: Contender<unknown>, stricter: number): { chance: number; least: number } {
  if (!contender.scale) return { chance: 0, least: 0 };
  const { weights, least } = calibration[contender.scale];
  return { chance: probability(featuresOf(contender, stricter), weights), least };
}

function mergeHits<C>(first: readonly Hit<C>[], second: readonly Hit<C>[]): Hit<C>[] {
  return [...second, ...first.filter(({ correction }) => !second.some((other) => other.correction === correction))];
}
