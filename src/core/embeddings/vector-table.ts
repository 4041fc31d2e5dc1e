import type { Neighbour } from "./nearest.ts";
import { similarity, type Vector } from "./vector.ts";

/** Ranked by signs alone, the true neighbours are all but always within this share of the best. */
const SHORTLIST_SHARE = 0.05;
/** Up to this many vectors, all are compared in full. */
const SHORTEST_LIST = 500;
const ROW_BYTES = 350;

interface Row {
  itemId: string;
  scope: string;
  /** The vector, a byte to a dimension, in steps of `step`. */
  steps: Int8Array;
  step: number;
}

/** Vectors in memory. A search reads one bit of each dimension, and then compares a shortlist in full. */
export class VectorTable {
  readonly #rows: Row[] = [];
  readonly #places = new Map<string, number>();
  readonly #dimensions: number;
  /** Bytes of signs per row. */
  readonly #width: number;
  #signs = new Uint8Array(0);

  constructor(dimensions: number) {
    this.#dimensions = dimensions;
    this.#width = Math.ceil(dimensions / 8);
  }

  get size(): number {
    return this.#rows.length;
  }

  get bytes(): number {
    return this.size * (ROW_BYTES + this.#dimensions) + this.#signs.length;
  }

  set(itemId: string, scope: string, vector: Vector): void {
    const place = this.#places.get(itemId) ?? this.size;
    const step = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127;
    this.#places.set(itemId, place);
    this.#rows[place] = { itemId, scope, step, steps: new Int8Array(vector.map((value) => Math.round(value / step))) };

    if (this.#signs.length < this.size * this.#width) {
      const larger = new Uint8Array(2 * this.size * this.#width);
      larger.set(this.#signs);
      this.#signs = larger;
    }
    for (let byte = 0; byte < this.#width; byte++) {
      let bits = 0;
      for (let bit = 0; bit < 8; bit++) if ((vector[8 * byte + bit] ?? 0) > 0) bits |= 1 << bit;
      this.#signs[place * this.#width + byte] = bits;
    }
  }

  measure(vector: Vector, itemIds: readonly string[]): Neighbour[] {
    return itemIds.flatMap((itemId) => this.#places.get(itemId) ?? []).map((place) => this.#compare(vector, place));
  }

  /** Nearest first. */
  nearest(vector: Vector, limit: number, scopes?: readonly string[], accepts = (_itemId: string) => true): Neighbour[] {
    const within = scopes && new Set(scopes);
    const places: number[] = [];
    this.#rows.forEach((row, place) => {
      if (!within || within.has(row.scope)) places.push(place);
    });
    return this.#shortlist(vector, places)
      .map((place) => this.#compare(vector, place))
      .sort((a, b) => b.similarity - a.similarity)
      .filter(({ itemId }) => accepts(itemId))
      .slice(0, limit);
  }

  #compare(vector: Vector, place: number): Neighbour {
    const { itemId, steps, step } = this.#rows[place] as Row;
    return { itemId, similarity: similarity(vector, steps) * step };
  }

  #shortlist(vector: Vector, places: number[]): number[] {
    if (places.length <= SHORTEST_LIST) return places;
    const [signs, width, sums] = [this.#signs, this.#width, sumsBySigns(vector, this.#width)];
    const scores = new Float32Array(places.length);
    for (let i = 0; i < places.length; i++) {
      const start = (places[i] as number) * width;
      let score = 0;
      for (let byte = 0; byte < width; byte++) score += sums[256 * byte + (signs[start + byte] as number)] as number;
      scores[i] = score;
    }
    const length = Math.max(SHORTEST_LIST, Math.ceil(places.length * SHORTLIST_SHARE));
    const least = scores.toSorted().at(-length) as number;
    return places.filter((_, i) => (scores[i] as number) >= least);
  }
}

/** For each run of 8 dimensions and each pattern of 8 signs, the sum of the query's values where the sign is plus. */
function sumsBySigns(query: Vector, width: number): Float32Array {
  const sums = new Float32Array(256 * width);
  for (let byte = 0; byte < width; byte++) {
    for (let bits = 1; bits < 256; bits++) {
      const top = 31 - Math.clz32(bits);
      sums[256 * byte + bits] = (sums[256 * byte + (bits ^ (1 << top))] as number) + (query[8 * byte + top] ?? 0);
    }
  }
  return sums;
}
