import { join, type Term } from "../../../text/term.ts";
import { ABSENT, TermTable } from "./term-table.ts";

/** What postings hold: a whole number from 1. */
export type Item = number;

/** An item in postings keeps the keys that it has touched, so that it can be taken out again. */
export type Keys = Term[];

/** A key that items went on from: that of an earlier step, with one more term. */
interface Step {
  key: Term;
  term: Term;
  from: Step | undefined;
}

/** Walking a shelf is the cost of each common word in a text, however many corrections share that word. */
const CAPACITY = 4;
/** In a shelf's first place: its items are too many for it. */
const OVERFULL = -1;

/**
 * Finds items by the terms of a text, in time that does not grow with their number.
 *
 * An item is filed under each of its terms that still has room. Its crowded terms are then combined, rarest first,
 * until the combination has room. So a rare word finds an item by itself, and common words find it together.
 */
export class Postings {
  /** For each key, its count and then its shelf of items, oldest first. */
  readonly #table = new TermTable(1 + CAPACITY);
  readonly #overfull = new Map<Term, Item[]>();

  /** How many items have been filed under a key, or have passed it by. */
  count(key: Term): number {
    return this.#table.count(key);
  }

  /** Files an item under the terms, within `base`. It can always be found by all of them together. */
  file(item: Item, keys: Keys, base: Term, terms: readonly Term[]): void {
    const crowded = terms.filter((term) => !this.offer(item, keys, join(base, term)));
    if (crowded.length === 0 && terms.length > 0) return;

    crowded.sort((a, b) => this.count(join(base, a)) - this.count(join(base, b)));
    let key = base;
    for (const [i, term] of crowded.entries()) {
      key = join(key, term);
      if (i > 0 && this.offer(item, keys, key)) return;
    }
    const isFindable = crowded.length < terms.length && this.count(key) > CAPACITY * 4;
    if (!isFindable) this.put(item, keys, key);
  }

  /** Files an item under a key if there is room. */
  offer(item: Item, keys: Keys, key: Term): boolean {
    keys.push(key);
    const row = this.#table.add(key, 1);
    const { cells } = this.#table;
    if (cells[row + CAPACITY]) return false;
    cells[cells.indexOf(0, row + 1)] = item;
    return true;
  }

  /** Files an item under a key, room or not. */
  put(item: Item, keys: Keys, key: Term): void {
    if (this.offer(item, keys, key)) return;
    const items = this.#itemsAt(key);
    items.push(item);
    this.#shelve(key, items);
  }

  remove(item: Item, keys: Keys): void {
    for (const key of keys) {
      const items = this.#itemsAt(key);
      const at = items.lastIndexOf(item);
      if (at >= 0) items.splice(at, 1);
      this.#shelve(key, items);
      this.#table.add(key, -1);
    }
  }

  /** The items under one key, or the newest `limit` of them. */
  at(key: Term, limit = Number.POSITIVE_INFINITY): Item[] {
    return this.count(key) > 0 ? this.#itemsAt(key).slice(-limit) : [];
  }

  /**
   * Visits the items filed within `base` under any of these distinct terms, or a combination of them. An item may be
   * visited more than once.
   */
  collect(base: Term, terms: readonly Term[], visit: (item: Item) => void, limit = Number.POSITIVE_INFINITY): void {
    this.#take(base, visit, limit);
    const crowded = terms.filter((term) => this.#take(join(base, term), visit, limit));
    if (crowded.length < 2) return;

    const steps = crowded.map((term): Step => ({ key: join(base, term), term, from: undefined }));
    const tried = new Set<Term>();
    for (const step of steps) {
      for (const term of crowded) {
        const key = join(step.key, term);
        if (holds(step, term) || this.#table.find(key) === ABSENT || tried.has(key)) continue;
        tried.add(key);
        if (this.#take(key, visit, limit)) steps.push({ key, term, from: step });
      }
    }
  }

  /** Returns whether other items went on from this key. */
  #take(key: Term, visit: (item: Item) => void, limit: number): boolean {
    const row = this.#table.find(key);
    if (row === ABSENT) return false;
    const { cells } = this.#table;
    let held = 0;
    if (cells[row + 1] === OVERFULL) {
      const items = this.#itemsAt(key);
      for (const item of items.slice(-limit)) visit(item);
      held = items.length;
    } else {
      for (; held < CAPACITY && cells[row + 1 + held]; held++) visit(cells[row + 1 + held] ?? 0);
    }
    return (cells[row] ?? 0) > held;
  }

  #itemsAt(key: Term): Item[] {
    const row = this.#table.find(key);
    if (row === ABSENT) return [];
    const { cells } = this.#table;
    if (cells[row + 1] === OVERFULL) return this.#overfull.get(key) ?? [];
    const items: Item[] = [];
    for (let at = row + 1; at <= row + CAPACITY && cells[at]; at++) items.push(cells[at] ?? 0);
    return items;
  }

  #shelve(key: Term, items: Item[]): void {
    const shelf = this.#table.find(key) + 1;
    const isOverfull = items.length > CAPACITY;
    this.#table.cells.fill(isOverfull ? OVERFULL : 0, shelf, shelf + CAPACITY);
    if (isOverfull) {
      this.#overfull.set(key, items);
    } else {
      this.#overfull.delete(key);
      this.#table.cells.set(items, shelf);
    }
  }
}

function holds(step: Step | undefined, term: Term): boolean {
  return step !== undefined && (step.term === term || holds(step.from, term));
}
