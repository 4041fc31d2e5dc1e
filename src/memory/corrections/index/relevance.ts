import { WEIGHT } from "../../../text/rarity.ts";
import { read, wordsOf } from "../../../text/statements.ts";
import { NO_TERM, type Term } from "../../../text/term.ts";
import { distinct, heaviest, isStrong, type Token } from "../../../text/token.ts";
import type { Reading } from "../claim/reading.ts";
import { SEARCH } from "./tuning.ts";

/** What a correction can be found by. */
export interface Profile {
  /** The words that say what it is about, and in step with them their weights. */
  subject: readonly Term[];
  weights: readonly number[];
  /** Its other words. */
  details: readonly Term[];
  /** Each keyword, entity and alias, as its words. */
  phrases: readonly (readonly Term[])[];
}

const NO_PHRASES: Profile["phrases"] = [];

export function profileOf({ correction, wrong, correct, question, keywords }: Reading): Profile {
  const inCorrect = new Set(wordsOf(correct).map(({ term }) => term));
  const said = wordsOf(wrong).filter(({ role }) => role !== "yes" && role !== "no");
  const shared = said.filter(({ term }) => inCorrect.has(term));
  // A rule's wrong text is only one of the ways to break it.
  let about = [...wordsOf(question), ...(correction.kind === "rule" ? wordsOf(correct) : shared)];
  if (!about.some(isStrong)) about = keywords.length > 0 ? [...about, ...wordsOf(keywords)] : said;
  if (!about.some(isStrong)) about = [...about, ...wordsOf(correct)];
  const subject = heaviest(about, SEARCH.mostSubjectTerms);

  const phrases = [...correction.keywords, ...correction.entities, ...correction.aliases].map((phrase) =>
    distinct(wordsOf(read(phrase))),
  );
  const inSubject = new Set(subject.map(({ term }) => term));
  const others = [...phrases.flat(), ...said, ...wordsOf(correct)].filter(
    (token) => isStrong(token) && !inSubject.has(token.term),
  );
  return {
    subject: subject.map(({ term }) => term),
    weights: subject.map(searchWeightOf),
    details: distinct(others)
      .slice(0, SEARCH.mostDetailTerms)
      .map(({ term }) => term),
    phrases: phrases.length > 0 ? phrases.map((words) => words.map(({ term }) => term)) : NO_PHRASES,
  };
}

/** A name says where or whose, and is seldom what a question is about. */
export function searchWeightOf({ weight }: Token): number {
  return Math.min(weight, SEARCH.heaviestWord);
}

/** A word that many of a domain's corrections share does little to tell them apart. In a small domain none does. */
export function rarityAt(count: number): number {
  return Math.max(SEARCH.leastRarity, 1 / (1 + Math.max(0, count - 1) / SEARCH.halvingCount));
}

/**
 * From 0 to 1: how much of the correction's subject the query names, and how much of the query the correction accounts for.
 * One that is not relevant may get 0. `query` holds each word's weight in this domain.
 */
export function relevanceOf(
  profile: Profile,
  query: ReadonlyMap<Term, number>,
  queryWeight: number,
  rarityOf: (term: Term) => number,
): number {
  let named = 0;
  let unnamed = 0;
  let hits = 0;
  for (let i = 0; i < profile.subject.length; i++) {
    const weight = profile.weights[i] ?? 0;
    const asked = query.get(profile.subject[i] ?? NO_TERM);
    if (asked) named += asked;
    else unnamed += weight;
    if (asked && weight > WEIGHT.generic) hits++;
  }
  for (const term of profile.details) {
    const asked = query.get(term);
    if (!asked) continue;
    named += asked * SEARCH.detailCredit;
    hits++;
  }
  if (named === 0) return 0;

  const isKeyed = profile.phrases.some((phrase) => phrase.length > 0 && phrase.every((term) => query.has(term)));
  const queryShare = Math.min(1, named / queryWeight);
  const scoreWith = (missing: number) => scoreOf(isKeyed ? 1 : named / (named + missing), queryShare, hits, isKeyed);
  // Most candidates fall short even if all the words that they miss are common, which spares looking those up.
  if (scoreWith(unnamed * SEARCH.leastRarity) < SEARCH.relevant) return 0;
  return scoreWith(
    profile.subject.reduce(
      (sum, term, i) => (query.get(term) ? sum : sum + (profile.weights[i] ?? 0) * rarityOf(term)),
      0,
    ),
  );
}

/** Whether one word of a query could be a whole keyword, or most of the subject, however common the rest of it is. */
export function mayHangOnOneWord({ weights, phrases }: Profile): boolean {
  const rest = weights.reduce((sum, weight) => sum + weight, 0) - Math.max(0, ...weights);
  const mostShare = SEARCH.heaviestWord / (SEARCH.heaviestWord + rest * SEARCH.leastRarity);
  return mostShare >= SEARCH.singleWordShare || phrases.some((phrase) => phrase.length === 1);
}

/** How much of the query a correction must account for to reach a score, were all else in its favour. */
export function leastQueryShareFor(score: number): number {
  // Naming a whole subject is enough to be relevant. The margin is for rounding.
  return score > SEARCH.relevant ? score ** (1 / (1 - SEARCH.subjectEmphasis)) - 1e-9 : 0;
}

function scoreOf(subjectShare: number, queryShare: number, hits: number, isKeyed: boolean): number {
  // One word in common is not relevance, unless it is all that one of the two is about.
  if (hits < 2 && Math.max(subjectShare, queryShare) < SEARCH.singleWordShare) return 0;
  const evidence = isKeyed ? 1 : 1 - SEARCH.doubt / Math.max(1, hits);
  // A query that names the whole subject is about it, however much else it says.
  const floor = subjectShare >= SEARCH.wholeSubjectShare && (hits >= 2 || isKeyed) ? SEARCH.relevant : 0;
  return Math.max(
    floor,
    evidence * subjectShare ** SEARCH.subjectEmphasis * queryShare ** (1 - SEARCH.subjectEmphasis),
  );
}
