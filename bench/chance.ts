import { createHash } from "node:crypto";

/** Random choices that are the same in every run with the same seed. */
export class Chance {
  readonly #seed: string;
  #block = Buffer.alloc(0);
  #blocks = 0;
  #offset = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** From 0, up to but without 1. */
  fraction(): number {
    if (this.#offset === this.#block.length) {
      this.#block = createHash("shake128", { outputLength: 4096 })
        .update(`${this.#seed} ${this.#blocks++}`)
        .digest();
      this.#offset = 0;
    }
    this.#offset += 4;
    return this.#block.readUInt32LE(this.#offset - 4) / 2 ** 32;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, place: this.fraction() }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }

  /** By Zipf's law: the item at rank n comes about 1/n as often as the first. */
  byRank<Item>(items: readonly Item[]): Item {
    return items[Math.floor((items.length + 1) ** this.fraction()) - 1] as Item;
  }
}
