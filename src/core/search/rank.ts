import { DAY_MS } from "../../platform/time.ts";
import { keyOf, type Place } from "./collection.ts";
import { speakerOf } from "./turns.ts";

/** What the searched shelves say of a query's terms. */
export interface Keywords {
  /** How many different terms the query has. */
  asked: number;
  /** For each of them that occurs, how many entries hold it. */
  holders: ReadonlyMap<string, number>;
  size: number;
  meanLength: number;
}

export interface Candidate extends Place {
  text: string;
  /** How often it holds each of the query's terms. */
  counts: ReadonlyMap<string, number>;
  length: number;
  writtenAt: string;
  /** Undefined: it has no vector, or the query has none. */
  cosine: number | undefined;
}

type Scored<Each> = Each & { score: number };

interface Options {
  /** From this cosine up, an entry may bear on the query. */
  related: number;
  recency: boolean;
  /** Entries may be the turns of a conversation. */
  turns: boolean;
}

/** BM25's k1 and b, at their usual values. */
export const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;
/** Words earn full marks only if they match this share of the query, so that one stray word beats no paraphrase. */
const FULL_MATCH = 0.4;
/** Keywords have the rest. */
const MEANING_SHARE = 0.4;
/** A cosine counts e times less for each such part of the model's range that it trails the best by. */
const MEANING_DECAY = 0.2;
/** By distance, how much of a turn's score passes to another. A reply seldom repeats the words that it answers. */
const CONTEXT = new Map([
  [-2, 0.35],
  [-1, 0.6],
  [1, 0.35],
  [2, 0.35],
]);
/** What is left of a turn's score when the query names a speaker, and not this turn's. */
const OTHER_SPEAKER = 0.7;
/** The most that age can cost: enough to decide between like matches, too little to bury a good one. */
const RECENCY_SHARE = 0.1;
const HALF_LIFE_MS = 30 * DAY_MS;

export function rarityOf(holding: number, size: number): number {
  return Math.log(1 + (Math.max(0, size - holding) + 0.5) / (holding + 0.5));
}

/** The rarities of its terms, added up. A term that no entry holds counts as one that a single entry does. */
export function weightOfQuery({ asked, holders, size }: Keywords): number {
  const unknown = (asked - holders.size) * rarityOf(1, size);
  return [...holders.values()].reduce((sum, holding) => sum + rarityOf(holding, size), unknown);
}

/** The places that can give a turn context, or take it. */
export function around({ shelfId, position }: Place): Place[] {
  return [...CONTEXT.keys()].map((distance) => ({ shelfId, position: position + distance }));
}

/** Those that match at all, best first, each with a score from 0 to 1. */
export function rank<Each extends Candidate>(
  candidates: readonly Each[],
  keywords: Keywords,
  { related, recency, turns }: Options,
): Scored<Each>[] {
  const newestFirst = candidates.toSorted((a, b) => b.writtenAt.localeCompare(a.writtenAt) || b.position - a.position);
  const own = matches(newestFirst, keywords, related);
  const scored = (turns ? inConversation(own, keywords) : own).filter(({ score }) => score > 0);
  return (recency ? aged(scored) : scored).sort((a, b) => b.score - a.score);
}

function bm25({ holders, size, meanLength }: Keywords, { counts, length }: Candidate): number {
  const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / meanLength);
  let sum = 0;
  for (const [term, count] of counts) sum += (rarityOf(holders.get(term) ?? 0, size) * count) / (count + damping);
  return sum;
}

/** How well each matches by itself. Keywords and meaning are each measured against the best, and then blended. */
function matches<Each extends Candidate>(all: readonly Each[], keywords: Keywords, related: number): Scored<Each>[] {
  const wholeQuery = weightOfQuery(keywords);
  const bestWords = Math.max((FULL_MATCH * wholeQuery) / (1 + SATURATION), ...all.map((each) => bm25(keywords, each)));
  const bestCosine = Math.max(related, ...all.map(({ cosine }) => cosine ?? 0));
  const nearness = (cosine: number) =>
    cosine > 0 ? Math.exp((cosine - bestCosine) / (MEANING_DECAY * (1 - related))) : 0;

  return all.map((each) => {
    const words = bm25(keywords, each) / (bestWords || 1);
    // Words stand in for a vector that is still to come, or the newest entry would be the hardest to find.
    const meaning = each.cosine === undefined ? words : nearness(each.cosine);
    return { ...each, score: (1 - MEANING_SHARE) * words + MEANING_SHARE * meaning };
  });
}

/** A turn gains from the turns around it, and loses if the query is about another speaker. Other entries do neither. */
function inConversation<Each extends Candidate>(all: readonly Scored<Each>[], { holders }: Keywords): Scored<Each>[] {
  const spoken = new Map(all.map((each) => [keyOf(each), { score: each.score, speaker: speakerOf(each.text) }]));
  const at = ({ shelfId, position }: Place, distance: number) =>
    spoken.get(keyOf({ shelfId, position: position + distance }));
  // Labels such as "Reminder:" look like speakers, but speakers take turns.
  const speakerAt = (place: Place) => {
    const speaker = at(place, 0)?.speaker;
    const isAnswered = [-1, 1].some((distance) => (at(place, distance)?.speaker ?? speaker) !== speaker);
    return isAnswered ? speaker : undefined;
  };
  const isNamed = (speaker: string | undefined) => speaker?.split(" ").some((term) => holders.has(term));
  const namesSomeone = all.some((each) => isNamed(speakerAt(each)));

  return all.map((each) => {
    const speaker = speakerAt(each);
    if (!speaker) return each;
    const context = Math.max(...[...CONTEXT].map(([distance, share]) => share * (at(each, distance)?.score ?? 0)));
    const score = each.score + context * (1 - each.score);
    return { ...each, score: namesSomeone && !isNamed(speaker) ? score * OTHER_SPEAKER : score };
  });
}

/** Half by the time since the newest, and half by order, which tells apart entries that were written seconds apart. */
function aged<Each extends Candidate>(newestFirst: readonly Scored<Each>[]): Scored<Each>[] {
  const newest = Math.min(Date.now(), Date.parse(newestFirst[0]?.writtenAt ?? ""));
  return newestFirst.map((each, i) => {
    const byTime = 1 - 0.5 ** (Math.max(0, newest - Date.parse(each.writtenAt)) / HALF_LIFE_MS);
    return { ...each, score: each.score * (1 - (RECENCY_SHARE * (byTime + i / newestFirst.length)) / 2) };
  });
}
