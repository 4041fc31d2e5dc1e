import type { Reading } from "./reading.ts";
import { WEIGHT } from "./text/rarity.ts";
import { read, wordsOf } from "./text/statements.ts";
import type { Term } from "./text/term.ts";
import { distinct, heaviest, isStrong } from "./text/token.ts";
import { SEARCH } from "./tuning.ts";

/** What a claim can be found by. */
export interface Profile {
  /** The words that say what it is about, and in step with them their weights. */
  subject: readonly Term[];
  weights: readonly number[];
  /** Its other words. */
  details: readonly Term[];
  /** Each keyword, entity and alias, as its words. */
  phrases: readonly (readonly Term[])[];
}

/** A word of a query, weighed for one domain. */
export interface Asked {
  weight: number;
  isName: boolean;
}

const NO_PHRASES: Profile["phrases"] = [];

export function profileOf({ claim, wrong, correct, question, keywords }: Reading): Profile {
  const inCorrect = new Set(wordsOf(correct).map(({ term }) => term));
  const said = wordsOf(wrong).filter(({ role }) => role !== "yes" && role !== "no");
  const shared = said.filter(({ term }) => inCorrect.has(term));
  let about = [...wordsOf(question), ...shared];
  if (!about.some(isStrong)) about = keywords.length > 0 ? [...about, ...wordsOf(keywords)] : said;
  if (!about.some(isStrong)) about = [...about, ...wordsOf(correct)];
  const subject = heaviest(about, SEARCH.mostSubjectTerms);

  const phrases = [...claim.keywords, ...claim.entities, ...claim.aliases].map((phrase) =>
    distinct(wordsOf(read(phrase))),
  );
  const inSubject = new Set(subject.map(({ term }) => term));
  const others = [...phrases.flat(), ...said, ...wordsOf(correct)].filter(
    (token) => isStrong(token) && !inSubject.has(token.term),
  );
  return {
    subject: subject.map(({ term }) => term),
    weights: subject.map(({ weight }) => weight),
    details: distinct(others)
      .slice(0, SEARCH.mostDetailTerms)
      .map(({ term }) => term),
    phrases: phrases.length > 0 ? phrases.map((words) => words.map(({ term }) => term)) : NO_PHRASES,
  };
}

/** A word that many of a domain's corrections share does little to tell them apart. In a small domain none does. */
export function rarityAt(count: number): number {
  return Math.max(SEARCH.leastRarity, 1 / (1 + Math.max(0, count - 1) / SEARCH.halvingCount));
}

/** From 0 to 1: how much of the claim's subject the query names, and how much of the query the claim accounts for. */
export function relevanceOf(
  profile: Profile,
  query: ReadonlyMap<Term, Asked>,
  queryWeight: number,
  rarityOf: (term: Term) => number,
): number {
  let named = 0;
  let total = 0;
  let explained = 0;
  let hits = 0;
  for (const [i, term] of profile.subject.entries()) {
    const weight = (profile.weights[i] ?? 0) * rarityOf(term);
    const asked = query.get(term);
    total += weight;
    if (!asked) continue;
    named += weight;
    explained += asked.weight;
    if ((profile.weights[i] ?? 0) > WEIGHT.generic) hits++;
  }
  for (const term of profile.details) {
    const asked = query.get(term);
    if (!asked) continue;
    explained += asked.weight * SEARCH.detailCredit;
    named += asked.weight * SEARCH.detailCredit;
    total += asked.weight * SEARCH.detailCredit;
    hits++;
  }
  let subjectShare = total > 0 ? named / total : 0;
  const queryShare = Math.min(1, explained / queryWeight);
  if (profile.phrases.some((phrase) => phrase.length > 0 && phrase.every((term) => query.has(term))))
    subjectShare = Math.max(subjectShare, 0.9);
  // One word in common is not relevance, unless it is all that one of the two is about.
  else if (hits < 2 && Math.max(subjectShare, queryShare) < 0.7) return 0;
  return subjectShare ** SEARCH.subjectEmphasis * queryShare ** (1 - SEARCH.subjectEmphasis);
}
