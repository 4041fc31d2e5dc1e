import { cluesOf, dimensionKey, surroundingsOf } from "./check/clues.ts";
import type { Passage } from "./check/passage.ts";
import { mayBeAbout, needsOf } from "./check/subject.ts";
import type { Claim } from "./claim.ts";
import { type Contrast, contrastsOf } from "./contrast.ts";
import { type Item, type Keys, Postings } from "./postings.ts";
import type { Reading } from "./reading.ts";
import { leastQueryShareFor, type Profile, profileOf, rarityAt, relevanceOf, searchWeightOf } from "./relevance.ts";
import { rivalKeysOf } from "./rivalry.ts";
import { Sketches, signatureOf } from "./sketches.ts";
import { givesValueOf } from "./supersession.ts";
import { TermTable } from "./term-table.ts";
import { digitsIn, fingerprintOf } from "./text/fingerprint.ts";
import { WEIGHT } from "./text/rarity.ts";
import { isQuestion } from "./text/stance.ts";
import { join, pair, type Term, termOf } from "./text/term.ts";
import { isStrong, strongest, type Token, totalWeight } from "./text/token.ts";
import { CHECK } from "./tuning.ts";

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
  readonly name: string;
  size = 0;

  constructor(name: string) {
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
    this.#sketches.set(item, subject.concat(details), needsOf(contrasts));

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
    for (const value of entry.contrasts.flatMap((contrast) => [...watchedBy(contrast)])) this.#watched.add(value, -1);
    this.#entries[entry.item] = undefined;
    this.#freeItems.push(entry.item);
    this.size--;
  }

  /** The claims whose value and some of whose subject occur in a passage. */
  suspects(passage: Passage): Entry<C>[] {
    const { values, dimensions } = cluesOf(passage);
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
    const mayBeAlike = (item: Item) =>
      otherNeeds.every(({ term }) => this.#sketches.mayHave(item, term)) ||
      this.#sketches.mayBeMet(item, otherWords, 1);
    return this.#entriesOf(this.#sharingWords(rarest), mayBeAlike);
  }

  /** Finds the claims that share words with a query. The result gives those that score at least so much. */
  search(words: readonly Token[]): (least: number) => Scored<C>[] {
    const found = this.#sharingWords(words.map(({ term }) => term));
    const rarityOf = (term: Term) => rarityAt(this.#postings.count(join(BY_WORD, term)));
    const asked = words.map((word) => ({ term: word.term, weight: searchWeightOf(word) * rarityOf(word.term) }));
    const queryWeight = totalWeight(asked);
    const candidates: { item: Item; mostShare: number }[] = [];
    for (const item of found) {
      let mostNamed = 0;
      for (const { term, weight } of asked) if (this.#sketches.mayHave(item, term)) mostNamed += weight;
      candidates.push({ item, mostShare: mostNamed / queryWeight });
    }

    let query: Map<Term, number> | undefined;
    return (least) => {
      const leastShare = leastQueryShareFor(least);
      const scored: Scored<C>[] = [];
      for (const { item, mostShare } of candidates) {
        const entry = mostShare >= leastShare && this.#entries[item];
        if (!entry) continue;
        query ??= new Map(asked.map(({ term, weight }) => [term, weight]));
        const score = relevanceOf(entry, query, queryWeight, rarityOf);
        if (score >= least) scored.push({ entry, score });
      }
      return scored;
    };
  }

  #sharingWords(terms: readonly Term[]): Set<Item> {
    const found = new Set<Item>();
    this.#postings.collect(BY_WORD, terms, found, MOST_ALIKE);
    return found;
  }

  /** The claims that watch for one of the values, and may be about the passage. */
  #watching(values: readonly Term[], passage: Passage, forWarning: boolean): Entry<C>[] {
    let found: Set<Item> | undefined;
    for (const value of values) {
      if (this.#watched.count(value) === 0) continue;
      found ??= new Set();
      this.#postings.collect(pair(BY_VALUE, value), surroundingsOf(passage).terms, found);
    }
    if (!found) return [];
    const { terms, signature } = surroundingsOf(passage);
    const share = forWarning ? CHECK.warningShare : undefined;
    return this.#entriesOf(found, (item) => this.#sketches.mayBeMet(item, signature, share)).filter(({ contrasts }) =>
      contrasts.some((contrast) => mayBeAbout(contrast, terms, forWarning)),
    );
  }

  #entriesOf(items: Iterable<Item>, isWanted?: (item: Item) => boolean): Entry<C>[] {
    const entries: Entry<C>[] = [];
    for (const item of items) {
      const entry = (isWanted?.(item) ?? true) && this.#entries[item];
      if (entry) entries.push(entry);
    }
    return entries;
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
      this.#watched.add(value, 1);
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
