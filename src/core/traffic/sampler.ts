import { LRUCache } from "lru-cache";
import { lengthOf, type NewText } from "./texts.ts";

/** A text counts once for each of these that it starts. */
const UNIT_CHARACTERS = 2000;
/** All that a key may send at the default rate limit. */
const UNITS_PER_SECOND = 100;
/** A batch job's burst is not heavy load. */
const BURST_UNITS = 10_000;
/** An allowance that is forgotten starts full again. */
const MOST_ALLOWANCES = 20_000;

/** Admits every text until a tenant's traffic stays heavy, and then an even trickle of it. */
export class TextSampler {
  readonly #allowances = new LRUCache<string, { units: number; at: number }>({ max: MOST_ALLOWANCES });

  admits(tenantId: string, text: NewText, now = performance.now()): boolean {
    // By kind, so that a flood of passes does not crowd out the rare block or miss.
    const key = tenantId + text.kind;
    let allowance = this.#allowances.get(key);
    if (!allowance) {
      allowance = { units: BURST_UNITS, at: now };
      this.#allowances.set(key, allowance);
    }
    allowance.units = Math.min(BURST_UNITS, allowance.units + ((now - allowance.at) / 1000) * UNITS_PER_SECOND);
    allowance.at = now;
    if (allowance.units < 1) return false;
    // A long text may overdraw, or short ones would always get in ahead of it.
    allowance.units -= Math.ceil(lengthOf(text) / UNIT_CHARACTERS);
    return true;
  }
}
