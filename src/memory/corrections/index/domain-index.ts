import { digitsIn, fingerprintOf } from "../../../text/fingerprint.ts";
import { WEIGHT } from "../../../text/rarity.ts";
import { isQuestion } from "../../../text/stance.ts";
import { read, wordsOf } from "../../../text/statements.ts";
import { join, pair, type Term, termOf } from "../../../text/term.ts";
import { heaviest, isStrong, strongest, type Token, totalWeight } from "../../../text/token.ts";
import type { Word } from "../../../text/word.ts";
import { contrastsOfClaim, isPastedReply, tokensOf } from "../claim/claim.ts";
import { type Contrast, contrastsOf, disputedIn } from "../claim/contrast.ts";
import type { Reading } from "../claim/reading.ts";
import { rivalKeysOf } from "../claim/rivalry.ts";
import { givesValueOf } from "../claim/supersession.ts";
import type { Texts } from "../claim/texts.ts";
import { type Clues, dimensionKey } from "./clues.ts";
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
import { type Needs, Sketches, signatureOf } from "./sketches.ts";
import { TermTable } from "./term-table.ts";
import { SEARCH } from "./tuning.ts";

/** A correction as the index holds it: no text, only terms. */
export interface Entry<C> extends Profile {
  correction: C;
  contrasts: readonly Contrast[];
  /** The codes that its claim calls wrong. */
  tokens: readonly string[];
  /** Its claim is one sentence of a pasted reply, and no reviewer has said that it is the right one. */
  isExcerpt: boolean;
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
const BY_EXAMPLE = termOf("by example");
const BY_START = termOf("by start");

/** Only corrections with the very same subject overfill a shelf. A search or an import looks at the newest of them. */
const MOST_ALIKE = 32;
/** A correction on the same subject has its rarest words. Each further word doubles the combinations to look under. */
const SOUGHT_WORDS = 4;
/** A contrast is found through this many of its heaviest value words, each paired with this many subject words. */
const FILED = { values: 2, anchors: 4, exampleWords: 4 };
/** A wrong word is known by its first one, two and three letters. */
const STARTS = [1, 2, 3];
const NO_TOKENS: readonly string[] = [];

/** The corrections of one domain, filed so that a text leads straight to the few that could concern it. */
export class DomainIndex<C extends Texts> {
  readonly #postings = new Postings();
  readonly #sketches = new Sketches();
  /** By item. */
  readonly #entries: (Entry<C> | undefined)[] = [undefined];
  readonly #freeItems: Item[] = [];
  /** How many contrasts watch for each value. Most words of an answer are no value, and are dismissed here. */
  readonly #watched = new TermTable(1);
  /** The same for all the domains of a tenant, so that a word which none watches for is looked up once. */
  readonly #watchedByAny: TermTable;
  readonly #byPhrasing = new Map<string, C[]>();
  #examples = 0;
  readonly rules = new Set<Entry<C>>();
  readonly name: string;
  size = 0;

  constructor(name: string, watchedByAny: TermTable) {
    this.#watchedByAny = watchedByAny;
    this.name = name;
  }

  add(correction: C, reading: Reading): Entry<C> {
    const { subject, weights, details, phrases } = profileOf(reading);
    const isCorrect = correction.inheritedWrong.length > 0 ? givesValueOf(reading.correct, reading.wrong) : () => false;
    const inherited = correction.inheritedWrong
      .map((text) => ({ text, statements: read(text) }))
      .filter(
        ({ statements }) => fingerprintOf(statements) !== fingerprintOf(reading.correct) && !isCorrect(statements),
      );
    const contrasts = contrastsOfClaim(reading).concat(
      inherited.flatMap(({ text, statements }) =>
        contrastsOf(statements, reading.correct, reading).map((contrast) => ({ ...contrast, inherited: text })),
      ),
    );
    const tokens = tokensOf(correction);
    const item = this.#freeItems.pop() ?? this.#entries.length;
    const keys: Keys = [];
    const entry: Entry<C> = {
      correction,
      contrasts,
      tokens: tokens.length > 0 ? tokens : NO_TOKENS,
      isExcerpt: correction.claim?.madeBy !== "reviewer" && isPastedReply(reading.wrong),
      correct: fingerprintOf(reading.correct),
      subject,
      weights,
      details,
      phrases,
      item,
      keys,
    };
    this.#entries[item] = entry;
    if (correction.kind === "rule") this.rules.add(entry);
    for (const each of correction.phrasings ?? []) this.#byPhrasing.set(each, [...this.withPhrasing(each), correction]);
    this.#sketches.set(item, subject.concat(details, ...phrases), needsOf(contrasts), mayHangOnOneWord(entry));

    const telling = subject.filter((_, i) => (weights[i] ?? 0) > WEIGHT.generic);
    if (subject.length > 0) this.#postings.file(item, keys, BY_WORD, telling.length > 0 ? telling : subject);
    for (const term of details) this.#postings.offer(item, keys, join(BY_WORD, term));
    for (const contrast of contrasts) this.#fileContrast(entry, contrast);
    const wrongTexts = [reading.wrong, ...inherited.map(({ statements }) => statements)];
    for (const text of wrongTexts.filter(({ length }) => length > 0))
      this.#postings.put(
        item,
        keys,
        wrongTextKey(fingerprintOf(reading.question), fingerprintOf(text), isQuestion(text.at(-1)?.tokens ?? [])),
      );
    const values = new Set(contrasts.flatMap((contrast) => [...watchedBy(contrast)]));
    for (const { term, word } of wordsOf(wrongTexts.flat())) {
      if (word.kind === "letters" && values.has(term))
        for (const length of STARTS) this.#postings.offer(item, keys, startKey(word.form.slice(0, length)));
    }
    for (const digits of digitsIn([correction.wrongPattern, ...correction.inheritedWrong].join(" ")))
      this.#postings.put(item, keys, join(BY_DIGITS, digits));
    for (const { answer, expect } of correction.examples) {
      const words = expect === "block" ? heaviest(wordsOf(read(answer)), FILED.exampleWords) : undefined;
      if (words)
        this.#postings.file(
          item,
          keys,
          BY_EXAMPLE,
          words.map(({ term }) => term),
        );
    }
    for (const key of rivalKeysOf(reading)) this.#postings.put(item, keys, key);

    // A copy has none of the spare room that a growing array keeps.
    entry.keys = keys.slice();
    this.size++;
    this.#examples += correction.examples.length;
    return entry;
  }

  withPhrasing(phrasing: string): readonly C[] {
    return this.#byPhrasing.get(phrasing) ?? [];
  }

  remove(entry: Entry<C>): void {
    for (const each of entry.correction.phrasings ?? []) {
      const others = this.withPhrasing(each).filter((correction) => correction !== entry.correction);
      if (others.length > 0) this.#byPhrasing.set(each, others);
      else this.#byPhrasing.delete(each);
    }
    this.#postings.remove(entry.item, entry.keys);
    for (const value of entry.contrasts.flatMap((contrast) => [...watchedBy(contrast)])) this.#watch(value, -1);
    this.#entries[entry.item] = undefined;
    this.rules.delete(entry);
    this.#freeItems.push(entry.item);
    this.size--;
    this.#examples -= entry.correction.examples.length;
  }

  /** The corrections whose value, or one of its kind, occurs in a statement with at least this share of their subject. */
  suspects({ values, around }: Clues, share: number): Entry<C>[] {
    const found = new Set<Item>();
    for (const value of values) {
      if (this.#watched.count(value) === 0) continue;
      const { terms, signature } = around();
      const consider = (item: Item) => this.#sketches.mayBeMet(item, signature, share) && found.add(item);
      this.#postings.collect(pair(BY_VALUE, value), terms, consider, MOST_ALIKE);
    }
    return this.#entriesOf(found);
  }

  /** The corrections with an example of a mistake that may have these words. */
  taughtWith(words: readonly Token[]): Entry<C>[] {
    if (this.#examples === 0) return [];
    const found = new Set<Item>();
    this.#postings.collect(BY_EXAMPLE, [...new Set(words.map(({ term }) => term))], (item) => found.add(item));
    return this.#entriesOf(found);
  }

  /** Whether a token is some correction's wrong value, of whatever subject. */
  watches({ term, spelling, quantity, weight }: Token): boolean {
    return (
      weight > 0 && this.#watched.count(quantity?.amount ?? term) + this.#watched.count(quantity?.base ?? spelling) > 0
    );
  }

  /** Whether more letters could make a word some correction's wrong value. */
  watchesStart({ form }: Word): boolean {
    return this.#postings.count(startKey(form.slice(0, STARTS.at(-1)))) > 0;
  }

  /** The corrections that have this very text as a wrong one, for this very question. */
  withWrongText(question: Term, text: Term, isAsking: boolean): readonly Entry<C>[] {
    return this.#entriesOf(this.#postings.at(wrongTextKey(question, text, isAsking)));
  }

  withRivalKey(key: Term): readonly Entry<C>[] {
    return this.#entriesOf(this.#postings.at(key, MOST_ALIKE));
  }

  withDigits(digits: Term): readonly Entry<C>[] {
    return this.#entriesOf(this.#postings.at(join(BY_DIGITS, digits), MOST_ALIKE));
  }

  *corrections(): Generator<C> {
    for (const entry of this.#entries) if (entry) yield entry.correction;
  }

  knows(term: Term): boolean {
    return this.#postings.count(join(BY_WORD, term)) > 0;
  }

  /** The corrections that have the rarest of these terms, less some whose subject is plainly not that of `other`. */
  alike(terms: readonly Term[], other: Entry<C>): Entry<C>[] {
    const rarest = terms
      .map((term) => ({ term, count: this.#postings.count(join(BY_WORD, term)) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => a.count - b.count)
      .slice(0, SOUGHT_WORDS)
      .map(({ term }) => term);
    const otherWords = signatureOf(other.subject.concat(other.details));
    const otherNeeds = needsOf(other.contrasts);
    const sketches = this.#sketches;
    const found = new Set<Item>();
    this.#sharingWords(rarest, (item) => {
      if (sketches.mayBeMet(item, otherWords, 1) || otherNeeds.every(({ term }) => sketches.mayHave(item, term)))
        found.add(item);
    });
    return this.#entriesOf(found);
  }

  /** Finds the corrections that share words with a query. The result gives those that score at least so much. */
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

  /** The most of a query that a correction could account for, by its sketch. 0 if that cannot make it relevant. */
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
        : disputedIn(contrast).some(({ quantity }) => quantity && dimensionKey(quantity) === value)
          ? 1
          : FILED.anchors;
      this.#watch(value, 1);
      this.#postings.file(entry.item, entry.keys, base, rarest.slice(0, most));
    }
  }
}

/** Of several contrasts, any one may be meant. A quantity may be written another way. */
function needsOf([contrast, another]: readonly Contrast[]): Needs {
  if (!contrast || another || contrast.anchoredBy === "keywords") return [];
  const total = totalWeight(contrast.anchor);
  return contrast.anchor
    .filter((cue) => isStrong(cue) && !cue.quantity)
    .map(({ term, weight }) => ({ term, share: weight / total }));
}

/** What a statement must have for a contrast to concern it: the wrong value or another of its kind. */
function watchedBy(contrast: Contrast): Set<Term> {
  const { kind, wrong, anchor, anchoredBy } = contrast;
  const watched = new Set<Term>();
  const cues = kind === "quantity" ? wrong : wrong.filter(({ weight }) => weight > 0).slice(0, FILED.values);
  for (const { quantity, term } of cues) {
    if (quantity) watched.add(quantity.amount).add(quantity.base);
    else watched.add(term);
  }
  if (kind === "quantity" && anchoredBy !== "keywords" && anchor.some(isStrong))
    for (const { quantity } of disputedIn(contrast)) if (quantity) watched.add(dimensionKey(quantity));
  return watched;
}

function startKey(letters: string): Term {
  return join(BY_START, termOf(letters));
}

/** To ask "Is it 12 days?" is not to say so, unless the wrong text asks it too. */
function wrongTextKey(question: Term, text: Term, isAsking: boolean): Term {
  return pair(pair(join(BY_WRONG_TEXT, question), text), Number(isAsking));
}
