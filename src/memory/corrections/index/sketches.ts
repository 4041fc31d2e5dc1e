import type { Term } from "../../../text/term.ts";
import type { Item } from "./postings.ts";

/** A set of terms as 256 bits, one for each value of a term's last byte. It may seem to hold a term that it lacks. */
export type Signature = Uint8Array;

/** The words of a correction's subject, each with its share of it, heaviest first. */
export type Needs = readonly { term: Term; share: number }[];

const SIGNATURE_BYTES = 32;
const MOST_NEEDS = 7;
/** A sketch is the signature of a correction's words, a flag, and two bytes for each word that it needs. */
const ONE_WORD_AT = SIGNATURE_BYTES;
const NEEDS_AT = ONE_WORD_AT + 1;
const WIDTH = NEEDS_AT + 2 * MOST_NEEDS;
/** Shares are kept as whole numbers of these, rounded down. */
const WHOLE = 255;

/**
 * A few bytes about each correction, side by side in memory. Postings lead to a hundred corrections for each that matters, and
 * following their entries' pointers costs many times as much as reading this.
 *
 * A sketch only ever rules a correction out. Where it knows too little, it answers in the correction's favour.
 */
export class Sketches {
  #bytes = new Uint8Array(WIDTH);

  set(item: Item, words: readonly Term[], needs: Needs, mayHangOnOneWord: boolean): void {
    const start = item * WIDTH;
    if (start >= this.#bytes.length) {
      const grown = new Uint8Array(Math.ceil(item * 1.5) * WIDTH);
      grown.set(this.#bytes);
      this.#bytes = grown;
    }
    const bytes = this.#bytes.fill(0, start, start + WIDTH);
    bytes.set(signatureOf(words), start);
    bytes[start + ONE_WORD_AT] = Number(mayHangOnOneWord);
    for (const [i, { term, share }] of needs.slice(0, MOST_NEEDS).entries()) {
      bytes[start + NEEDS_AT + 2 * i] = term;
      bytes[start + NEEDS_AT + 2 * i + 1] = share * WHOLE;
    }
  }

  mayHave(item: Item, term: Term): boolean {
    return hasBit(this.#bytes, item * WIDTH, term);
  }

  mayHangOnOneWord(item: Item): boolean {
    return this.#bytes[item * WIDTH + ONE_WORD_AT] === 1;
  }

  /** Whether a text may hold this share of a correction's subject. */
  mayBeMet(item: Item, text: Signature, share: number): boolean {
    const bytes = this.#bytes;
    const start = item * WIDTH;
    let met = WHOLE;
    for (let at = start + NEEDS_AT; at < start + WIDTH; at += 2) {
      if (!hasBit(text, 0, bytes[at] ?? 0)) met -= bytes[at + 1] ?? 0;
    }
    return met >= Math.floor(share * WHOLE);
  }
}

export function signatureOf(terms: readonly Term[]): Signature {
  const signature = new Uint8Array(SIGNATURE_BYTES);
  for (const term of terms) signature[byteOf(term)] = (signature[byteOf(term)] ?? 0) | bitOf(term);
  return signature;
}

function hasBit(bytes: Uint8Array, start: number, term: Term): boolean {
  return ((bytes[start + byteOf(term)] ?? 0) & bitOf(term)) !== 0;
}

function byteOf(term: Term): number {
  return (term >> 3) & (SIGNATURE_BYTES - 1);
}

function bitOf(term: Term): number {
  return 1 << (term & 7);
}
