import { isDeepStrictEqual } from "node:util";
import type { QuotedPassage } from "../../../../../drizzle/schema/proposals.ts";
import { comparable, lacksUnit, sameQuantity } from "../../../../text/quantities.ts";
import { distinct, isStrong, type Quantity, type Token, totalWeight } from "../../../../text/token.ts";
import { type Claim, claimOf } from "../../claim/claim.ts";
import type { Texts } from "../../claim/texts.ts";
import { areSiblings, inOneSection, keysOf, type Page, type ReadPassage, tokensOf, wordingOf } from "./page.ts";

/** A word of a correction, weighed by how few of a page's passages have it. */
interface WeighedWord {
  token: Token;
  weight: number;
}

/** What a correction says, as it is looked for in a source. */
export interface Fact {
  claim: Claim;
  words: WeighedWord[];
  /** The quantities that it calls right, and those that it calls wrong. */
  right: Quantity[];
  wrong: Quantity[];
  quoted: Citing["quoted"];
}

/** A correction, with the passages that it was proposed from, if it was. */
export type Citing = Texts & { quoted?: readonly QuotedPassage[]; effectiveAt?: string | null };

/** A version, and its passages that state the fact. */
export interface Side {
  page: Page;
  stating: readonly ReadPassage[];
}

/** Of a fact's words, the share that a passage needs in order to state it, where no value shows that. */
export const LEAST_COVERAGE = 0.35;
/** A passage that comes this close to the best one states the fact too. */
const NEARLY_AS_GOOD = 0.7;
/** How many passages back a sentence's subject may have been named. */
const LOOKS_BACK = 3;
const SAYING_ROLES = new Set(["content", "generic", "period"]);
const FOOTNOTE_MARK = /\^|\S[*†‡¹²³⁴-⁹]/;

export function factOf(correction: Citing, page: Page): Fact {
  const claim = claimOf(correction);
  const said = [claim.subject, claim.right, correction.question ?? "", correction.correctAnswer].flatMap(tokensOf);
  const quantitiesIn = (text: string) => tokensOf(text).flatMap(({ quantity }) => quantity ?? []);
  const [right, wrong] = [quantitiesIn(correction.correctAnswer), quantitiesIn(claim.wrong)];
  const disputed = (own: Quantity[], other: Quantity[]) =>
    own.filter((a) => !other.some((b) => isDeepStrictEqual(a, b)));
  // The 2 of "Volta 2" is part of the subject.
  const words = distinct(
    said.filter(({ quantity, role }) => (quantity ? disputed([quantity], wrong).length === 0 : SAYING_ROLES.has(role))),
  );
  const rarity = (token: Token) => 1 - (page.withWord.get(token.term)?.length ?? 0) / (page.passages.length + 1);
  return {
    claim,
    words: words.map((token) => ({ token, weight: token.weight * rarity(token) })),
    right: disputed(right, wrong),
    wrong: disputed(wrong, right),
    quoted: correction.quoted,
  };
}

/** Whether the words include one that names the fact's subject by itself. */
export function nameSubject(fact: Fact, tokens: readonly Token[]): boolean {
  return wordsAmong(fact, tokens).some(({ token }) => isStrong(token));
}

export function hasValue(tokens: readonly Token[], values: readonly Quantity[]): boolean {
  return tokens.some(({ quantity }) => quantity && values.some((value) => sameQuantity(value, quantity)));
}

/** Whether there is a price among them for a price, a duration for a duration, a bare number for a bare number. */
export function hasValueLike(tokens: readonly Token[], values: readonly Quantity[]): boolean {
  const areAlike = (a: Quantity, b: Quantity) => comparable(a, b) && lacksUnit(a) === lacksUnit(b);
  return tokens.some(({ quantity }) => quantity && values.some((value) => areAlike(value, quantity)));
}

/** The share of a fact's words that a passage has, with what it stands under and what it leans on. */
export function coverageOf(fact: Fact, page: Page, passage: ReadPassage): number {
  const leanedOn = fact.right.length > 0 ? antecedentsOf(fact, page, passage) : [];
  return shareIn(fact, [...passage.tokens, ...passage.contextTokens, ...leanedOn.flatMap((each) => each.tokens)]);
}

export function shareIn(fact: Fact, tokens: readonly Token[]): number {
  return totalWeight(wordsAmong(fact, tokens)) / (totalWeight(fact.words) || 1);
}

/** The passages that state a fact, rightly or wrongly. None, if the page has no such passage that words can find. */
export function passagesStating(fact: Fact, page: Page): ReadPassage[] {
  const best = (passages: readonly ReadPassage[], least: number) => {
    const scored = passages.map((passage) => ({ passage, score: coverageOf(fact, page, passage) }));
    const top = scored.reduce((most, { score }) => Math.max(most, score), 0);
    return top < least ? [] : scored.filter(({ score }) => score >= top * NEARLY_AS_GOOD).map(({ passage }) => passage);
  };
  if (fact.right.length === 0) {
    const naming = withShare(fact, page, LEAST_COVERAGE * NEARLY_AS_GOOD);
    return best(
      naming.filter(({ tokens, kind }) => kind !== "menu" && kind !== "heading" && nameSubject(fact, tokens)),
      LEAST_COVERAGE,
    );
  }
  const giving = (values: Quantity[]) => page.withQuantity.filter(({ tokens }) => hasValue(tokens, values));
  // A page has many bare numbers, so one of those needs a word of the subject beside it.
  const isPlain = (passage: ReadPassage) =>
    coverageOf(fact, page, passage) > 0 ||
    hasValue(
      passage.tokens.filter(({ quantity }) => quantity && !lacksUnit(quantity)),
      fact.right,
    );
  const right = best(giving(fact.right).filter(isPlain), 0);
  return right.length > 0 ? right : best(giving(fact.wrong), LEAST_COVERAGE);
}

/**
 * Equal for two versions in which the passages that state a fact read the same, with all that they lean on.
 * `mended` gives the texts whose typos are to be overlooked.
 */
export function bearingOf(fact: Fact, { page, stating }: Side, mended = new Map<string, string>()): string {
  const reading = (text: string) => wordingOf(mended.get(text) ?? text);
  const printOf = ({ headings, labels, text, links }: ReadPassage) => [
    [...headings, ...labels, text].map(reading),
    links,
  ];
  // A mark after a full stop falls to the next sentence.
  const marked = stating.flatMap(({ at, text, labels, headings }) => [
    text,
    labels,
    headings,
    page.passages[at + 1]?.text,
  ]);
  const notes = FOOTNOTE_MARK.test(marked.join(" ")) ? page.passages.filter(({ kind }) => kind === "note") : [];
  const namedBefore = (passage: ReadPassage) =>
    antecedentsOf(fact, page, passage).flatMap(({ tokens }) => wordsAmong(fact, tokens).map(({ token }) => token.term));
  const statements = stating.map((passage) => JSON.stringify([namedBefore(passage), printOf(passage)]));
  return JSON.stringify([[...new Set(statements)].sort(), notes.map(({ text }) => reading(text))]);
}

/** The passages that have at least a share of a fact's words, found without reading the others. */
function withShare({ words }: Fact, { withWord }: Page, least: number): ReadPassage[] {
  const weights = new Map<ReadPassage, number>();
  for (const { token, weight } of words) {
    for (const passage of new Set(keysOf(token).flatMap((key) => withWord.get(key) ?? []))) {
      weights.set(passage, (weights.get(passage) ?? 0) + weight);
    }
  }
  const needed = least * totalWeight(words);
  return [...weights].flatMap(([passage, weight]) => (weight >= needed ? passage : []));
}

function wordsAmong({ words }: Fact, tokens: readonly Token[]): WeighedWord[] {
  const keys = new Set(tokens.flatMap(keysOf));
  return words.filter(({ token }) => keysOf(token).some((key) => keys.has(key)));
}

/** The nearest passage before it that names what it leaves unsaid of the fact's subject, if one does. */
function antecedentsOf(fact: Fact, page: Page, passage: ReadPassage): ReadPassage[] {
  const said = wordsAmong(fact, [...passage.tokens, ...passage.contextTokens]);
  const unsaid = { ...fact, words: fact.words.filter((word) => !said.includes(word)) };
  const nearest = page.passages
    .slice(Math.max(0, passage.at - LOOKS_BACK), passage.at)
    .findLast((each) => inOneSection(each, passage) && !areSiblings(each, passage) && nameSubject(unsaid, each.tokens));
  return nearest ? [nearest] : [];
}
