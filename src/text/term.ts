/**
 * A word or value, as a 30-bit hash. Small integers cost no heap, compare at once and keep no part of a text alive.
 * A verdict compares a few dozen terms, so a collision is too unlikely to matter.
 */
export type Term = number;

export const NO_TERM: Term = 0;

export function termOf(text: string): Term {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return scramble(hash);
}

/** One term for two in this order. */
export function pair(first: Term, second: Term): Term {
  return scramble(Math.imul(first, 0x9e3779b1) + second);
}

/** One term for a set, whatever the order in which its members join. */
export function join(set: Term, member: Term): Term {
  return (set + member) & 0x3fffffff;
}

function scramble(hash: number): Term {
  const once = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) & 0x3fffffff || 1;
}
