import type { DriftSettings, Said } from "../../../../drizzle/schema/conversations.ts";
import { CUES } from "./cues.ts";
import { type Gist, merge, sharedMeaning, sharedWords } from "./gist.ts";
import * as tuning from "./tuning.ts";

export type Turn = Said & Gist;

/** `floor` is the cosine at which the embedding model puts unrelated texts. */
export type Drift = DriftSettings & { floor: number };

/** `at` is the position of the turn that opens a new topic. */
export interface Cut {
  at: number;
  score: number;
}

/**
 * Where new topics begin among turns, the first of which opens one. Each cut is judged only by its own topic and a
 * few turns after it, and waits for those. So later turns never move it, however they are batched.
 */
export function findCuts(turns: readonly Turn[], drift: Drift): Cut[] {
  const longest = Math.max(tuning.LONGEST_TOPIC, drift.minSegmentMessages);
  const [firstCut, lookAhead] = drift.mode === "intent" ? [cutByIntent, 2] : [cutByWindow, drift.windowSize];
  const cuts: Cut[] = [];
  for (let start = 0; ; ) {
    const topic = turns.slice(start, start + longest + lookAhead);
    const isTooLong = topic.length === longest + lookAhead;
    const cut = firstCut(topic, drift) ?? (isTooLong ? { at: longest, score: 0 } : undefined);
    if (!cut) return cuts;
    start += cut.at;
    cuts.push({ at: start, score: cut.score });
  }
}

/** At the first message of the user's that, together with the reply, turns away from what came before. */
function cutByIntent(turns: readonly Turn[], { minSegmentMessages, windowSize, threshold, floor }: Drift) {
  for (let at = minSegmentMessages; at < turns.length; at++) {
    const [previous, message, reply] = turns.slice(at - 1, at + 2);
    if (!previous || !reply || message?.role !== "user") continue;
    const before = merge(turns.slice(Math.max(0, at - windowSize), at));
    const score = logistic(contrastOf(before, message, reply, floor) + cuesOf(previous, message, reply));
    if (score > threshold) return { at, score };
  }
  return undefined;
}

function contrastOf(before: Gist, message: Gist, reply: Gist, floor: number): number {
  const exchange = merge([message, reply]);
  const words = sharedWords(before, exchange);
  const across = sharedMeaning(before, message, floor);
  if (across === undefined) return weigh(tuning.INTENT_BY_WORDS, { words });
  return weigh(tuning.INTENT_BY_MEANING, {
    words,
    message: across,
    exchange: sharedMeaning(before, exchange, floor) ?? 0,
    beyond: sharedMeaning(message, reply, floor) ?? 0,
  });
}

function cuesOf(previous: Turn, message: Turn, reply: Turn): number {
  const says = (cue: keyof typeof CUES) => CUES[cue].test(message.content);
  const followsClosing = CUES.closes.test(previous.content);
  return weigh(tuning.INTENT_CUES, {
    announces: says("announces"),
    greets: says("greets"),
    requests: says("requests"),
    responds: says("responds"),
    refersBack: says("refersBack"),
    thanks: says("thanks"),
    isEmpty: message.terms.length === 0,
    followsClosing,
    followsQuestion: !followsClosing && previous.role !== "user" && CUES.asks.test(previous.content),
    isWavedOff: CUES.waves.test(reply.content),
  });
}

/** Once the latest window differs enough from the one before it, at the gap in it whose two sides differ most. */
function cutByWindow(turns: readonly Turn[], { minSegmentMessages, windowSize, threshold, floor }: Drift) {
  for (let end = minSegmentMessages + windowSize; end <= turns.length; end++) {
    const latest = end - windowSize;
    const cutAt = (at: number): Cut => {
      const [before, after] = [merge(turns.slice(Math.max(0, latest - windowSize), at)), merge(turns.slice(at, end))];
      return { at, score: differenceOf(before, after, floor) };
    };
    if (cutAt(latest).score <= threshold) continue;
    // A last turn alone differs from anything.
    const gaps = Array.from({ length: Math.max(1, windowSize - 1) }, (_, i) => cutAt(latest + i));
    return gaps.reduce((best, gap) => (gap.score > best.score ? gap : best));
  }
  return undefined;
}

function differenceOf(before: Gist, after: Gist, floor: number): number {
  const [words, meaning] = [sharedWords(before, after), sharedMeaning(before, after, floor)];
  return logistic(
    meaning === undefined
      ? weigh(tuning.WINDOW_BY_WORDS, { words })
      : weigh(tuning.WINDOW_BY_MEANING, { words, meaning }),
  );
}

function weigh<Weights extends Record<string, number>>(
  weights: Weights,
  evidence: Record<Exclude<keyof Weights, "bias">, number | boolean>,
): number {
  const terms = Object.entries<number | boolean>(evidence).map(([name, value]) => (weights[name] ?? 0) * Number(value));
  return terms.reduce((sum, term) => sum + term, weights.bias ?? 0);
}

const logistic = (sum: number) => 1 / (1 + Math.exp(-sum));
