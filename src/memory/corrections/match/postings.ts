import { join, type Term } from "./text/term.ts";

/** An item in postings keeps the keys that it has touched, so that it can be taken out again. */
export type Keys = Term[];

interface Shelf<T> {
  items: T[];
  /** How many items found the shelf full and went on to a longer key. */
  passed: number;
}

/** Walking a shelf is the cost of each common word in a text, however many corrections share that word. */
const CAPACITY = 4;

/**
 * Finds items by the terms of a text, in time that does not grow with their number.
 *
 * An item is filed under each of its terms that still has room. Its crowded terms are then combined, rarest first,
 * until the combination has room. So a rare word finds an item by itself, and common words find it together.
 */
export class Postings<T extends object> {
  /** Most keys have one item, which needs no shelf. */
  readonly #slots = new Map<Term, T | Shelf<T>>();

  /** How many items have been filed under a key, or have passed it by. */
  count(key: Term): number {
    const slot = this.#slots.get(key);
    if (!slot) return 0;
    return isShelf(slot) ? slot.items.length + slot.passed : 1;
  }

  /** Files an item under the terms, within `base`. It can always be found by all of them together. */
  file(item: T, keys: Keys, base: Term, terms: readonly Term[]): void {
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
  offer(item: T, keys: Keys, key: Term): boolean {
    const slot = this.#slots.get(key);
    if (slot && isShelf(slot) && slot.items.length >= CAPACITY) {
      slot.passed++;
      keys.push(key);
      return false;
    }
    this.put(item, keys, key);
    return true;
  }

  /** Files an item under a key, room or not. */
  put(item: T, keys: Keys, key: Term): void {
    const slot = this.#slots.get(key);
    if (!slot) this.#slots.set(key, item);
    else if (isShelf(slot)) slot.items.push(item);
    else this.#slots.set(key, { items: [slot, item], passed: 0 });
    keys.push(key);
  }

  remove(item: T, keys: Keys): void {
    for (const key of keys) {
      const slot = this.#slots.get(key);
      if (slot && isShelf(slot)) {
        const at = slot.items.lastIndexOf(item);
        if (at < 0) slot.passed--;
        else slot.items.splice(at, 1);
        if (slot.items.length + slot.passed > 0) continue;
      }
      this.#slots.delete(key);
    }
  }

  /** The items under one key, or the newest `limit` of them. */
  at(key: Term, limit = Number.POSITIVE_INFINITY): readonly T[] {
    const slot = this.#slots.get(key);
    if (!slot) return [];
    return isShelf(slot) ? slot.items.slice(-limit) : [slot];
  }

  /** Adds to `found` the items filed within `base` under any of these distinct terms, or a combination of them. */
  collect(base: Term, terms: Iterable<Term>, found: Set<T>, limit = Number.POSITIVE_INFINITY): void {
    this.#take(base, found, limit);
    const crowded: Term[] = [];
    for (const term of terms) if (this.#take(join(base, term), found, limit)) crowded.push(term);
    if (crowded.length < 2) return;

    // Each step holds a key that items went on from, and the terms that it does not hold yet.
    const without = (some: readonly Term[], term: Term) => some.filter((other) => other !== term);
    const steps = crowded.map((term) => ({ key: join(base, term), unused: without(crowded, term) }));
    const tried = new Set<Term>();
    for (const { key, unused } of steps) {
      for (const term of unused) {
        const longer = join(key, term);
        if (tried.has(longer)) continue;
        tried.add(longer);
        if (this.#take(longer, found, limit)) steps.push({ key: longer, unused: without(unused, term) });
      }
    }
  }

  /** Returns whether other items went on from this key. */
  #take(key: Term, found: Set<T>, limit: number): boolean {
    const slot = this.#slots.get(key);
    if (!slot) return false;
    if (!isShelf(slot)) {
      found.add(slot);
      return false;
    }
    for (const item of slot.items.length > limit ? slot.items.slice(-limit) : slot.items) found.add(item);
    return slot.passed > 0;
  }
}

function isShelf<T extends object>(slot: T | Shelf<T>): slot is Shelf<T> {
  return "passed" in slot;
}
