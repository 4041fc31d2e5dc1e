import type { Statement } from "./statements.ts";
import { NO_TERM, pair, type Term } from "./term.ts";

/**
 * One term for a whole text, equal for texts that differ only in letter case, punctuation, articles, contractions
 * or the way a quantity is written.
 */
export function fingerprintOf(statements: readonly Statement[], soFar: Term = NO_TERM): Term {
  let fingerprint = soFar;
  for (const { tokens } of statements) {
    for (const { role, spelling, meaning } of tokens) {
      if (role !== "article" && (role !== "mark" || meaning?.unit)) fingerprint = pair(fingerprint, spelling);
    }
  }
  return fingerprint;
}
