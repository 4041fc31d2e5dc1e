import type { Passage } from "./check/passage.ts";
import { mayBeAbout } from "./check/subject.ts";
import type { Claim } from "./claim.ts";
import { type Contrast, contrastsOf } from "./contrast.ts";
import { type Keys, Postings } from "./postings.ts";
import type { Reading } from "./reading.ts";
import { type Profile, profileOf, rarityAt, relevanceOf, searchWeightOf } from "./relevance.ts";
import { rivalKeysOf } from "./rivalry.ts";
import { givesValueOf } from "./supersession.ts";
import { fingerprintOf } from "./text/fingerprint.ts";
import { WEIGHT } from "./text/rarity.ts";
import { isQuestion } from "./text/stance.ts";
import { join, pair, type Term, termOf } from "./text/term.ts";
import { isStrong, type Quantity, strongest, type Token } from "./text/token.ts";
import { CHECK } from "./tuning.ts";

/** A claim as the index holds it: no text, only terms. */
export interface Entry<C> extends Profile {
  claim: C;
  contrasts: readonly Contrast[];
  /** The fingerprint of the correct text. */
  correct: Term;
  keys: Keys;
}

/** One set of postings serves every purpose, each under a base of its own. */
const BY_WORD = termOf("by word");
const BY_VALUE = termOf("by value");
const BY_DIMENSION = termOf("by dimension");
const BY_WRONG_TEXT = termOf("by wrong text");

/** Only claims with the very same subject overfill a shelf. A search or an import looks at the newest of them. */
const MOST_ALIKE = 32;

/** The claims of one domain, filed so that a text leads straight to the few that could concern it. */
export class DomainIndex<C extends Claim> {
  readonly #postings = new Postings<Entry<C>>();
  /** How many contrasts watch for each value. Most words of an answer are no value, and are dismissed here. */
  readonly #watched = new Map<Term, number>();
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
    const keys: Keys = [];
    const entry: Entry<C> = {
      claim,
      contrasts,
      correct: fingerprintOf(reading.correct),
      subject,
      weights,
      details,
      phrases,
      keys,
    };

    const telling = subject.filter((_, i) => (weights[i] ?? 0) > WEIGHT.generic);
    if (subject.length > 0) this.#postings.file(entry, keys, BY_WORD, telling.length > 0 ? telling : subject);
    for (const term of details) this.#postings.offer(entry, keys, join(BY_WORD, term));
    for (const contrast of contrasts) this.#fileContrast(entry, contrast);
    for (const text of [reading.wrong, ...inherited])
      this.#postings.put(
        entry,
        keys,
        wrongTextKey(fingerprintOf(reading.question), fingerprintOf(text), isQuestion(text.at(-1)?.tokens ?? [])),
      );
    for (const key of rivalKeysOf(reading)) this.#postings.put(entry, keys, key);

    // A copy has none of the spare room that a growing array keeps.
    entry.keys = keys.slice();
    this.size++;
    return entry;
  }

  remove(entry: Entry<C>): void {
    this.#postings.remove(entry, entry.keys);
    for (const value of entry.contrasts.flatMap((contrast) => [...watchedBy(contrast)])) {
      const count = (this.#watched.get(value) ?? 0) - 1;
      if (count > 0) this.#watched.set(value, count);
      else this.#watched.delete(value);
    }
    this.size--;
  }

  /** The claims whose value and some of whose subject occur in a passage. */
  suspects(passage: Passage): Entry<C>[] {
    const clues = cluesOf(passage);
    const isWatched = (term: Term) => this.#watched.has(term);
    const [values, dimensions] = [clues.values.filter(isWatched), clues.dimensions.filter(isWatched)];
    if (values.length + dimensions.length === 0) return [];

    clues.around ??= termsAround(passage);
    const terms = clues.around;
    const filedUnder = (bases: readonly Term[], forWarning: boolean) => {
      if (bases.length === 0) return [];
      const found = new Set<Entry<C>>();
      for (const base of bases) this.#postings.collect(pair(BY_VALUE, base), terms, found);
      return [...found].filter(({ contrasts }) =>
        contrasts.some((contrast) => mayBeAbout(contrast, terms, forWarning)),
      );
    };
    return [...new Set([...filedUnder(values, false), ...filedUnder(dimensions, true)])];
  }

  /** Whether a token is some claim's wrong value, of whatever subject. */
  watches({ term, spelling, quantity, weight }: Token): boolean {
    return weight > 0 && (this.#watched.has(quantity?.amount ?? term) || this.#watched.has(quantity?.base ?? spelling));
  }

  /** The claims that have this very text as a wrong one, for this very question. */
  withWrongText(question: Term, text: Term, isAsking: boolean): readonly Entry<C>[] {
    return this.#postings.at(wrongTextKey(question, text, isAsking));
  }

  withRivalKey(key: Term): readonly Entry<C>[] {
    return this.#postings.at(key, MOST_ALIKE);
  }

  knows(term: Term): boolean {
    return this.#postings.count(join(BY_WORD, term)) > 0;
  }

  /** Of the terms that some claim here has. */
  rarestOf(terms: readonly Term[], most: number): Term[] {
    return terms
      .map((term) => ({ term, count: this.#postings.count(join(BY_WORD, term)) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => a.count - b.count)
      .slice(0, most)
      .map(({ term }) => term);
  }

  sharingWords(terms: Iterable<Term>): Set<Entry<C>> {
    const found = new Set<Entry<C>>();
    this.#postings.collect(BY_WORD, terms, found, MOST_ALIKE);
    return found;
  }

  /** Scores the claims that share words with a query. */
  search(words: readonly Token[]): { entry: Entry<C>; score: number }[] {
    const found = this.sharingWords(words.map(({ term }) => term));
    if (found.size === 0) return [];

    const rarityOf = (term: Term) => rarityAt(this.#postings.count(join(BY_WORD, term)));
    const query = new Map<Term, number>();
    let queryWeight = 0;
    for (const word of words) {
      const weight = searchWeightOf(word) * rarityOf(word.term);
      query.set(word.term, weight);
      queryWeight += weight;
    }
    const scored: { entry: Entry<C>; score: number }[] = [];
    for (const entry of found) {
      const score = relevanceOf(entry, query, queryWeight, rarityOf);
      if (score > 0) scored.push({ entry, score });
    }
    return scored;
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
      this.#watched.set(value, (this.#watched.get(value) ?? 0) + 1);
      this.#postings.file(entry, entry.keys, base, rarest.slice(0, most));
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

/** What a passage is looked up by. */
interface Clues {
  passage: Passage;
  values: Term[];
  dimensions: Term[];
  around?: Set<Term>;
}

/** Every domain is asked about the same passage in turn. */
let lastClues: Clues | undefined;

function cluesOf(passage: Passage): Clues {
  if (lastClues?.passage === passage) return lastClues;
  const [values, dimensions] = [new Set<Term>(), new Set<Term>()];
  for (const { term, spelling, quantity, weight } of passage.statement.tokens) {
    if (weight === 0) continue;
    values.add(quantity?.amount ?? term).add(quantity?.base ?? spelling);
    if (quantity) dimensions.add(dimensionKey(quantity));
  }
  lastClues = { passage, values: [...values], dimensions: [...dimensions] };
  return lastClues;
}

function termsAround({ statement, earlier, query }: Passage): Set<Term> {
  const terms = new Set<Term>();
  const antecedents = earlier.slice(-CHECK.antecedents).map(({ tokens }) => tokens);
  for (const tokens of [statement.tokens, statement.heading, ...antecedents, query]) {
    for (const { term, weight } of tokens) if (weight > 0) terms.add(term);
  }
  return terms;
}

function dimensionKey({ dimension }: Quantity): Term {
  return pair(BY_DIMENSION, termOf(dimension));
}

/** To ask "Is it 12 days?" is not to say so, unless the wrong text asks it too. */
function wrongTextKey(question: Term, text: Term, isAsking: boolean): Term {
  return pair(pair(join(BY_WRONG_TEXT, question), text), Number(isAsking));
}
