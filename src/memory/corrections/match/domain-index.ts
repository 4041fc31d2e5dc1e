import type { Passage } from "./check/passage.ts";
import type { Claim } from "./claim.ts";
import { type Contrast, type Cue, contrastsOf } from "./contrast.ts";
import { type Keys, Postings } from "./postings.ts";
import type { Reading } from "./reading.ts";
import { type Asked, type Profile, profileOf, rarityAt, relevanceOf } from "./relevance.ts";
import { rivalKeysOf } from "./rivalry.ts";
import { givesValueOf } from "./supersession.ts";
import { fingerprintOf } from "./text/fingerprint.ts";
import { WEIGHT } from "./text/rarity.ts";
import { join, pair, type Term, termOf } from "./text/term.ts";
import { isStrong, type Quantity, type Token } from "./text/token.ts";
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
  /** How many contrasts dispute each value. Most words of an answer are no value, and are dismissed here. */
  readonly #values = new Map<Term, number>();
  size = 0;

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
      this.#postings.put(entry, keys, wrongTextKey(fingerprintOf(reading.question), fingerprintOf(text)));
    for (const key of rivalKeysOf(reading)) this.#postings.put(entry, keys, key);

    // A copy has none of the spare room that a growing array keeps.
    entry.keys = keys.slice();
    this.size++;
    return entry;
  }

  remove(entry: Entry<C>): void {
    this.#postings.remove(entry, entry.keys);
    for (const value of entry.contrasts.flatMap(valuesOf)) {
      const count = (this.#values.get(value) ?? 0) - 1;
      if (count > 0) this.#values.set(value, count);
      else this.#values.delete(value);
    }
    this.size--;
  }

  /** The claims whose value and some of whose subject occur in a passage. */
  suspects({ statement }: Passage, subjectTerms: () => readonly Term[]): Set<Entry<C>> {
    const found = new Set<Entry<C>>();
    const bases = new Set<Term>();
    for (const { term, quantity, weight } of statement.tokens) {
      if (weight === 0) continue;
      for (const value of quantity ? [quantity.amount, quantity.base] : [term])
        if (this.#values.has(value)) bases.add(pair(BY_VALUE, value));
      if (quantity && quantity.dimension !== "label") bases.add(dimensionKey(quantity));
    }
    for (const base of bases) this.#postings.collect(base, subjectTerms(), found);
    return found;
  }

  /** The claims that have this very text as a wrong one, for this very question. */
  withWrongText(question: Term, text: Term): readonly Entry<C>[] {
    return this.#postings.at(wrongTextKey(question, text));
  }

  withRivalKey(key: Term): readonly Entry<C>[] {
    return this.#postings.at(key, MOST_ALIKE);
  }

  knows(term: Term): boolean {
    return this.#postings.count(join(BY_WORD, term)) > 0;
  }

  /** Scores the claims that share words with a query. */
  search(words: readonly Token[]): { entry: Entry<C>; score: number }[] {
    const found = new Set<Entry<C>>();
    this.#postings.collect(
      BY_WORD,
      words.map(({ term }) => term),
      found,
      MOST_ALIKE,
    );
    if (found.size === 0) return [];

    const rarityOf = (term: Term) => rarityAt(this.#postings.count(join(BY_WORD, term)));
    const query = new Map<Term, Asked>();
    let queryWeight = 0;
    for (const { term, weight, isName } of words) {
      const asked = { weight: weight * rarityOf(term), isName };
      query.set(term, asked);
      queryWeight += asked.weight;
    }
    return Array.from(found, (entry) => ({ entry, score: relevanceOf(entry, query, queryWeight, rarityOf) }));
  }

  #fileContrast(entry: Entry<C>, contrast: Contrast): void {
    const isWhole = contrast.kind !== "quantity" && contrast.kind !== "words";
    const about =
      isWhole && contrast.anchor.length === 0 ? contrast.wrong.filter(({ weight }) => weight > 0) : contrast.anchor;
    const telling = about.some(isStrong) ? about.filter(isStrong) : about;
    const terms = contrast.isAnchorOptional ? [] : [...new Set(telling.map(({ term }) => term))];
    const rarest = (base: Term, most: number) =>
      terms
        .toSorted((a, b) => this.#postings.count(join(base, a)) - this.#postings.count(join(base, b)))
        .slice(0, most);

    for (const value of valuesOf(contrast)) {
      const base = pair(BY_VALUE, value);
      this.#values.set(value, (this.#values.get(value) ?? 0) + 1);
      this.#postings.file(entry, entry.keys, base, rarest(base, CHECK.filedAnchors));
    }
    const quantity = contrast.kind === "quantity" ? contrast.wrong[0]?.quantity : undefined;
    if (quantity && terms.length > 0) {
      const base = dimensionKey(quantity);
      const chosen = rarest(base, terms.length);
      const isRare = chosen[0] !== undefined && this.#postings.count(join(base, chosen[0])) === 0;
      this.#postings.file(entry, entry.keys, base, isRare ? chosen.slice(0, 1) : chosen);
    }
  }
}

/** The terms, one of which a statement must have to repeat a contrast's wrong value. */
function valuesOf({ kind, wrong }: Contrast): Term[] {
  const cues =
    kind === "quantity"
      ? wrong
      : wrong
          .filter(({ weight }) => weight > 0)
          .slice(0, kind === "words" ? CHECK.filedValues : kind === "phrase" ? 1 : 4);
  return [
    ...new Set(cues.flatMap(({ quantity, term }: Cue) => (quantity ? [quantity.amount, quantity.base] : [term]))),
  ];
}

function dimensionKey({ dimension }: Quantity): Term {
  return pair(BY_DIMENSION, termOf(dimension));
}

function wrongTextKey(question: Term, text: Term): Term {
  return pair(join(BY_WRONG_TEXT, question), text);
}
