import type { Term } from "../../../text/term.ts";

export const ABSENT = -1;

const FREE = 0;
const LEAST_ROWS = 8;
const MOST_LOAD = 0.75;
/** Different in each process, so that nobody can write words that all fall in one place. */
const MULTIPLIER = (Math.random() * 2 ** 32) | 1;

/**
 * A hash table from terms to short rows of integers. A request looks up hundreds of terms, and waiting for memory is
 * most of what that costs: here it waits once or twice, where a Map of objects would make it wait five times.
 *
 * A row's first cell is a count, and a row whose count is 0 is as good as absent.
 */
export class TermTable {
  /** All rows, end to end. `add` may move them. */
  cells: Int32Array;
  #terms = new Int32Array(LEAST_ROWS);
  #taken = 0;
  readonly #width: number;

  constructor(width: number) {
    this.#width = width;
    this.cells = new Int32Array(LEAST_ROWS * width);
  }

  /** Where the term's row starts in `cells`. */
  find(term: Term): number {
    const place = this.#placeOf(term);
    return this.#terms[place] === FREE ? ABSENT : place * this.#width;
  }

  count(term: Term): number {
    const row = this.find(term);
    return row === ABSENT ? 0 : (this.cells[row] ?? 0);
  }

  /** Adds to a term's count, and returns where its row starts. */
  add(term: Term, amount: number): number {
    if (this.#taken >= this.#terms.length * MOST_LOAD) this.#rebuild();
    const row = this.#correction(term);
    this.cells[row] = (this.cells[row] ?? 0) + amount;
    return row;
  }

  #correction(term: Term): number {
    const place = this.#placeOf(term);
    if (this.#terms[place] === FREE) this.#taken++;
    // Inverted, since joined terms can add up to the 0 that marks a free place.
    this.#terms[place] = ~term;
    return place * this.#width;
  }

  /** The term's place, or the free one that it would take. */
  #placeOf(term: Term): number {
    const terms = this.#terms;
    const last = terms.length - 1;
    let place = Math.imul(term, MULTIPLIER) >>> Math.clz32(last);
    while (terms[place] !== FREE && terms[place] !== ~term) place = (place + 1) & last;
    return place;
  }

  /** Drops the rows that count nothing, and leaves room for as many again as remain. */
  #rebuild(): void {
    const [terms, cells, width] = [this.#terms, this.cells, this.#width];
    let live = 0;
    for (let row = 0; row < cells.length; row += width) if (cells[row]) live++;
    let rows = LEAST_ROWS;
    while (rows * MOST_LOAD < live * 2) rows *= 2;

    this.#terms = new Int32Array(rows);
    this.cells = new Int32Array(rows * width);
    this.#taken = 0;
    for (let place = 0, from = 0; place < terms.length; place++, from += width) {
      if (!cells[from]) continue;
      const to = this.#correction(~(terms[place] ?? 0));
      for (let i = 0; i < width; i++) this.cells[to + i] = cells[from + i] ?? 0;
    }
  }
}
