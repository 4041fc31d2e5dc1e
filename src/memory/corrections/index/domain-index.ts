import { digitsIn, fingerprintOf } from "../../../text/fingerprint.ts";
import { WEIGHT } from "../../../text/rarity.ts";
import { isQuestion } from "../../../text/stance.ts";
import { join, pair, type Term, termOf } from "../../../text/term.ts";
import { isStrong, strongest, type Token, totalWeight } from "../../../text/token.ts";
import { cluesOf, dimensionKey, surroundingsOf } from "../check/clues.ts";
import type { Passage } from "../check/passage.ts";
import { mayBeAbout, needsOf } from "../check/subject.ts";
import type { Claim } from "../claim/claim.ts";
import { type Contrast, contrastsOf } from "../claim/contrast.ts";
import type { Reading } from "../claim/reading.ts";
import { rivalKeysOf } from "../claim/rivalry.ts";
import { givesValueOf } from "../claim/supersession.ts";
import { type Item, type Keys, Postings } from "./postings.ts";
import {
  leastQueryShareFor,
  mayHangOnOneWord,
  type Profile,
  profileOf,
  rarityAt,
  relevanceOf,
  searchWeightOf,
} from "./relevance.ts";
import { Sketches, signatureOf } from "./sketches.ts";
import { TermTable } from "./term-table.ts";
import { CHECK, SEARCH } from "./tuning.ts";

/** A claim as the index holds it: no text, only terms. */
export interface Entry<C> extends Profile {
  claim: C;
  contrasts: readonly Contrast[];
  /** The fingerprint of the correct text. */
  correct: Term;
  /** Its number in its domain. */
  item: Item;
  keys: Keys;
}

export interface Scored<C> {
  entry: Entry<C>;
  score: number;
}

/** One set of postings serves every purpose, each under a base of its own. */
const BY_WORD = termOf("by word");
const BY_VALUE = termOf("by value");
const BY_DIGITS = termOf("by digits");
const BY_WRONG_TEXT = termOf("by wrong text");

/** Only claims with the very same subject overfill a shelf. A search or an import looks at the newest of them. */
const MOST_ALIKE = 32;
/** A claim on the same subject has its rarest words. Each further word doubles the combinations to look under. */
const SOUGHT_WORDS = 4;

/** The claims of one domain, filed so that a text leads straight to the few that could concern it. */
export class DomainIndex<C extends Claim> {
  readonly #postings = new Postings();
  readonly #sketches = new Sketches();
  /** By item. */
  readonly #entries: (Entry<C> | undefined)[] = [undefined];
  readonly #freeItems: Item[] = [];
  /** How many contrasts watch for each value. Most words of an answer are no value, and are dismissed here. */
  readonly #watched = new TermTable(1);
  /** The same for all the domains of a tenant, so that a word which none watches for is looked up once. */
  readonly #watchedByAny: TermTable;
  readonly name: string;
  size = 0;

  constructor(name: string, watchedByAny: TermTable) {
    this.#watchedByAny = watchedByAny;
    this.name = name;
  }

  add(claim: C, reading: Reading): Entry<C> {
    const { subject, weights, details, phrases } = profileOf(reading);
    const isCorrect = claim.inheritedWrong.length > 0 ? givesValueOf(reading.correct, reading.wrong) : () => false;
    const inherited = reading.allWrong.filter((text) => text !== reading.wrong && !isCorrect(text));
    const contrasts = reading.contrasts.concat(
      inherited.flatMap((text) => contrastsOf(text, reading.correct, reading)),
    );
    const item = this.#freeItems.pop() ?? this.#entries.length;
    const keys: Keys = [];
    const entry: Entry<C> = {
      claim,
      contrasts,
      correct: fingerprintOf(reading.correct),
      subject,
      weights,
      details,
      phrases,
      item,
      keys,
    };
    this.#entries[item] = entry;
    this.#sketches.set(item, subject.concat(details, ...phrases), needsOf(contrasts), mayHangOnOneWord(entry));

    const telling = subject.filter((_, i) => (weights[i] ?? 0) > WEIGHT.generic);
    if (subject.length > 0) this.#postings.file(item, keys, BY_WORD, telling.length > 0 ? telling : subject);
    for (const term of details) this.#postings.offer(item, keys, join(BY_WORD, term));
    for (const contrast of contrasts) this.#fileContrast(entry, contrast);
    for (const text of [reading.wrong, ...inherited])
      this.#postings.put(
        item,
        keys,
        wrongTextKey(fingerprintOf(reading.question), fingerprintOf(text), isQuestion(text.at(-1)?.tokens ?? [])),
      );
    for (const digits of digitsIn([claim.wrongPattern, ...claim.inheritedWrong].join(" ")))
      this.#postings.put(item, keys, join(BY_DIGITS, digits));
    for (const key of rivalKeysOf(reading)) this.#postings.put(item, keys, key);

    // A copy has none of the spare room that a growing array keeps.
    entry.keys = keys.slice();
    this.size++;
    return entry;
  }

  remove(entry: Entry<C>): void {
    this.#postings.remove(entry.item, entry.keys);
    for (const value of entry.contrasts.flatMap((contrast) => [...watchedBy(contrast)])) this.#watch(value, -1);
    this.#entries[entry.item] = undefined;
    this.#freeItems.push(entry.item);
    this.size--;
  }

  /** The claims whose value and some of whose subject occur in a passage. */
  suspects(passage: Passage): Entry<C>[] {
    const { values, dimensions } = cluesOf(passage, this.#watchedByAny);
    if (values.length + dimensions.length === 0) return [];
    const blocking = this.#watching(values, passage, false);
    const warning = this.#watching(dimensions, passage, true);
    return warning.length === 0 ? blocking : [...new Set([...blocking, ...warning])];
  }

  /** Whether a token is some claim's wrong value, of whatever subject. */
  watches({ term, spelling, quantity, weight }: Token): boolean {
    return (
      weight > 0 && this.#watched.count(quantity?.amount ?? term) + this.#watched.count(quantity?.base ?? spelling) > 0
    );
  }

  /** The claims that have this very text as a wrong one, for this very question. */
  withWrongText(question: Term, text: Term, isAsking: boolean): readonly Entry<C>[] {
    return this.#entriesOf(this.#postings.at(wrongTextKey(question, text, isAsking)));
  }

  withRivalKey(key: Term): readonly Entry<C>[] {
    return this.#entriesOf(this.#postings.at(key, MOST_ALIKE));
  }

  withDigits(digits: Term): readonly Entry<C>[] {
    return this.#entriesOf(this.#postings.at(join(BY_DIGITS, digits), MOST_ALIKE));
  }

  *claims(): Generator<C> {
    for (const entry of this.#entries) if (entry) yield entry.claim;
  }

  knows(term: Term): boolean {
    return this.#postings.count(join(BY_WORD, term)) > 0;
  }

  /** The claims that have the rarest of these terms, less some whose subject is plainly not that of `other`. */
  alike(terms: readonly Term[], other: Entry<C>): Entry<C>[] {
    const rarest = terms
      .map((term) => ({ term, count: this.#postings.count(join(BY_WORD, term)) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => a.count - b.count)
      .slice(0, SOUGHT_WORDS)
      .map(({ term }) => term);
    const otherWords = signatureOf(other.subject.concat(other.details));
    const otherNeeds = needsOf(other.contrasts).words;
    const sketches = this.#sketches;
    const found = new Set<Item>();
    this.#sharingWords(rarest, (item) => {
      if (sketches.mayBeMet(item, otherWords, 1) || otherNeeds.every(({ term }) => sketches.mayHave(item, term)))
        found.add(item);
    });
    return this.#entriesOf(found);
  }

  /** Finds the claims that share words with a query. The result gives those that score at least so much. */
  search(words: readonly Token[]): (least: number) => Scored<C>[] {
    const rarityOf = (term: Term) => rarityAt(this.#postings.count(join(BY_WORD, term)));
    const asked = words.map((word) => ({ term: word.term, weight: searchWeightOf(word) * rarityOf(word.term) }));
    const queryWeight = totalWeight(asked);
    const candidates: Item[] = [];
    const mostShares: number[] = [];
    this.#sharingWords(
      words.map(({ term }) => term),
      (item) => {
        const mostShare = this.#mostShareOf(item, asked, queryWeight);
        if (mostShare === 0) return;
        candidates.push(item);
        mostShares.push(mostShare);
      },
    );

    return (least) => {
      const leastShare = leastQueryShareFor(least);
      const hopeful = candidates.filter((_, i) => (mostShares[i] ?? 0) >= leastShare);
      if (hopeful.length === 0) return [];
      const query = new Map(asked.map(({ term, weight }) => [term, weight]));
      return this.#entriesOf(new Set(hopeful))
        .map((entry) => ({ entry, score: relevanceOf(entry, query, queryWeight, rarityOf) }))
        .filter(({ score }) => score >= least);
    };
  }

  #sharingWords(terms: readonly Term[], visit: (item: Item) => void): void {
    this.#postings.collect(BY_WORD, terms, visit, MOST_ALIKE);
  }

  /** The most of a query that a claim could account for, by its sketch. 0 if that cannot make it relevant. */
  #mostShareOf(item: Item, asked: readonly { term: Term; weight: number }[], queryWeight: number): number {
    let named = 0;
    let words = 0;
    for (const { term, weight } of asked) {
      if (!this.#sketches.mayHave(item, term)) continue;
      named += weight;
      words++;
    }
    const share = named / queryWeight;
    return words > 1 || share >= SEARCH.singleWordShare || this.#sketches.mayHangOnOneWord(item) ? share : 0;
  }

  /** The claims that watch for one of the values, and may be about the passage. */
  #watching(values: readonly Term[], passage: Passage, forWarning: boolean): Entry<C>[] {
    const watched = values.filter((value) => this.#watched.count(value) > 0);
    if (watched.length === 0) return [];
    const { terms, list, signature } = surroundingsOf(passage);
    const share = forWarning ? CHECK.warningShare : undefined;
    const found: Item[] = [];
    const consider = (item: Item) => this.#sketches.mayBeMet(item, signature, share) && found.push(item);
    for (const value of watched) this.#postings.collect(pair(BY_VALUE, value), list, consider);
    if (found.length === 0) return [];
    return this.#entriesOf(new Set(found)).filter(({ contrasts }) =>
      contrasts.some((contrast) => mayBeAbout(contrast, terms, forWarning)),
    );
  }

  #entriesOf(items: Iterable<Item>): Entry<C>[] {
    const entries: Entry<C>[] = [];
    for (const item of items) {
      const entry = this.#entries[item];
      if (entry) entries.push(entry);
    }
    return entries;
  }

  #watch(value: Term, change: 1 | -1): void {
    this.#watched.add(value, change);
    this.#watchedByAny.add(value, change);
  }

  #fileContrast(entry: Entry<C>, contrast: Contrast): void {
    const terms = contrast.anchoredBy === "keywords" ? [] : strongest(contrast.anchor).map(({ term }) => term);
    for (const value of watchedBy(contrast)) {
      const base = pair(BY_VALUE, value);
      const countOf = (term: Term) => this.#postings.count(join(base, term));
      const rarest = terms.toSorted((a, b) => countOf(a) - countOf(b));
      const isRare = rarest[0] !== undefined && countOf(rarest[0]) === 0;
      // A warning needs the whole subject, so any one word of it will do.
      const most = !isRare
        ? terms.length
        : contrast.wrong.some(({ quantity }) => quantity && dimensionKey(quantity) === value)
          ? 1
          : CHECK.filedAnchors;
      this.#watch(value, 1);
      this.#postings.file(entry.item, entry.keys, base, rarest.slice(0, most));
    }
  }
}

/** What a statement must have for a contrast to concern it: the wrong value or, for a warning, one like it. */
function watchedBy({ kind, wrong, anchor, anchoredBy }: Contrast): Set<Term> {
  const watched = new Set<Term>();
  const cues = kind === "quantity" ? wrong : wrong.filter(({ weight }) => weight > 0).slice(0, CHECK.filedValues);
  for (const { quantity, term } of cues) {
    if (quantity) watched.add(quantity.amount).add(quantity.base);
    else watched.add(term);
    if (quantity && kind === "quantity" && anchoredBy !== "keywords" && anchor.some(isStrong))
      watched.add(dimensionKey(quantity));
  }
  return watched;
}

/** To ask "Is it 12 days?" is not to say so, unless the wrong text asks it too. */
function wrongTextKey(question: Term, text: Term, isAsking: boolean): Term {
  return pair(pair(join(BY_WRONG_TEXT, question), text), Number(isAsking));
}
