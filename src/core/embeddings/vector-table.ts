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
  /** 32-bit words of signs per row. */
  readonly #width: number;
  #signs = new Uint32Array(0);

  constructor(dimensions: number) {
    this.#dimensions = dimensions;
    this.#width = Math.ceil(dimensions / 32);
  }

  get size(): number {
    return this.#rows.length;
  }

  get bytes(): number {
    return this.size * (ROW_BYTES + this.#dimensions) + this.#signs.byteLength;
  }

  set(itemId: string, scope: string, vector: Vector): void {
    const place = this.#places.get(itemId) ?? this.size;
    const step = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127;
    this.#places.set(itemId, place);
    this.#rows[place] = { itemId, scope, step, steps: new Int8Array(vector.map((value) => Math.round(value / step))) };

    if (this.#signs.length < this.size * this.#width) {
      const larger = new Uint32Array(2 * this.size * this.#width);
      larger.set(this.#signs);
      this.#signs = larger;
    }
    for (let word = 0; word < this.#width; word++) {
      let bits = 0;
      for (let bit = 0; bit < 32; bit++) if ((vector[32 * word + bit] ?? 0) > 0) bits |= 1 << bit;
      this.#signs[place * this.#width + word] = bits;
    }
  }

  measure(vector: Vector, itemIds: readonly string[]): Neighbour[] {
    return itemIds.flatMap((itemId) => this.#places.get(itemId) ?? []).map((place) => this.#compare(vector, place));
  }

  /** Nearest first. */
  nearest(vector: Vector, limit: number, scopes?: readonly string[], accepts = (_itemId: string) => true): Neighbour[] {
    const within = scopes && new Set(scopes);
    const all = new Uint32Array(this.size);
    let count = 0;
    for (let place = 0; place < all.length; place++) {
      if (!within || within.has((this.#rows[place] as Row).scope)) all[count++] = place;
    }
    return this.#shortlist(vector, all.subarray(0, count))
      .map((place) => this.#compare(vector, place))
      .sort((a, b) => b.similarity - a.similarity)
      .filter(({ itemId }) => accepts(itemId))
      .slice(0, limit);
  }

  #compare(vector: Vector, place: number): Neighbour {
    const { itemId, steps, step } = this.#rows[place] as Row;
    return { itemId, similarity: similarity(vector, steps) * step };
  }

  #shortlist(vector: Vector, places: Uint32Array): number[] {
    if (places.length <= SHORTEST_LIST) return Array.from(places);
    const scores = scoreSigns(sumsBySigns(vector, 4 * this.#width), this.#signs, this.#width, places);
    const length = Math.max(SHORTEST_LIST, Math.ceil(places.length * SHORTLIST_SHARE));
    // The cut is found among the best of each run, which is less to sort and can only make the list longer.
    const run = Math.max(1, Math.floor(places.length / (4 * length)));
    const peaks = new Float32Array(Math.ceil(places.length / run)).fill(-Infinity);
    for (let i = 0; i < scores.length; i++) {
      const peak = Math.floor(i / run);
      peaks[peak] = Math.max(peaks[peak] as number, scores[i] as number);
    }
    const least = peaks.sort().at(-length) as number;
    const shortlist: number[] = [];
    for (let i = 0; i < scores.length; i++) if ((scores[i] as number) >= least) shortlist.push(places[i] as number);
    return shortlist;
  }
}

/** For each row, the sum of the query's values where the row's sign is plus. */
function scoreSigns(sums: Float32Array, signs: Uint32Array, width: number, places: Uint32Array): Float32Array {
  const scores = new Float32Array(places.length);
  for (let i = 0; i < places.length; i++) {
    const start = (places[i] as number) * width;
    let score = 0;
    for (let word = 0; word < width; word++) {
      const bits = signs[start + word] as number;
      const at = word << 10;
      score +=
        (sums[at | (bits & 255)] as number) +
        (sums[at | 256 | ((bits >>> 8) & 255)] as number) +
        (sums[at | 512 | ((bits >>> 16) & 255)] as number) +
        (sums[at | 768 | (bits >>> 24)] as number);
    }
    scores[i] = score;
  }
  return scores;
}

/** For each run of 8 dimensions and each pattern of 8 signs, the sum of the query's values where the sign is plus. */
function sumsBySigns(query: Vector, bytes: number): Float32Array {
  const sums = new Float32Array(256 * bytes);
  for (let byte = 0; byte < bytes; byte++) {
    for (let bits = 1; bits < 256; bits++) {
      const top = 31 - Math.clz32(bits);
      sums[256 * byte + bits] = (sums[256 * byte + (bits ^ (1 << top))] as number) + (query[8 * byte + top] ?? 0);
    }
  }
  return sums;
}
