import type { TokenCounter } from "./tokens.ts";

const BREAK = "\n\n";

/** Sections as one text, each once. */
export function joinSections(sections: readonly string[]): string {
  return [...new Set(sections)].join(BREAK);
}

/**
 * The room that is left in a text that `joinSections` will make. No token runs on past a blank line, so each section
 * is counted once, alone, and the sum holds in any order. A section starts with a letter or `<`, and not with space.
 */
export class TokenBudget {
  #left: number;
  readonly #count: TokenCounter;
  readonly #costs = new Map<string, number>();
  readonly #taken = new Set<string>();

  constructor(tokens: number, count: TokenCounter) {
    this.#left = tokens;
    this.#count = count;
  }

  costOf(section: string): number {
    const cost = this.#costs.get(section) ?? this.#count(section + BREAK);
    this.#costs.set(section, cost);
    return cost;
  }

  holds(section: string): boolean {
    return this.#taken.has(section);
  }

  fits(sections: readonly string[]): boolean {
    return this.#costOfNew(sections) <= this.#left;
  }

  /** Makes room for all of these sections or for none. One that it already holds is free. */
  take(sections: readonly string[]): boolean {
    if (!this.fits(sections)) return false;
    this.#left -= this.#costOfNew(sections);
    for (const section of sections) this.#taken.add(section);
    return true;
  }

  #costOfNew(sections: readonly string[]): number {
    return [...new Set(sections)].reduce((sum, section) => sum + (this.holds(section) ? 0 : this.costOf(section)), 0);
  }
}
