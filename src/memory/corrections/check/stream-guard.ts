import { fingerprintOf } from "../../../text/fingerprint.ts";
import { impliedBy } from "../../../text/reply.ts";
import { read, type Statement } from "../../../text/statements.ts";
import { NO_TERM, type Term } from "../../../text/term.ts";
import { isStrong, type Token } from "../../../text/token.ts";
import type { Claim } from "../claim/claim.ts";
import type { DomainIndex, Entry } from "../index/domain-index.ts";
import { searchClaims } from "../index/search.ts";
import { CHECK } from "../index/tuning.ts";
import { verbatim } from "./check.ts";
import { type Arriving, GrowingText } from "./growing-text.ts";
import { judge } from "./judge.ts";
import { excuser } from "./other-domains.ts";
import { type Passage, queryTokensOf } from "./passage.ts";

/** A number may yet gain digits or a unit while it is this near the end: "5 full business …". */
const OPEN_QUANTITY = 3;

const NOWHERE = Number.POSITIVE_INFINITY;

/**
 * Follows an answer as it arrives, and says how many of its chunks may be passed on. Those that it clears are never a
 * text that `check` blocks, nor hold the value of a claim that later words could make wrong.
 */
export class StreamGuard<C extends Claim> {
  /** How many have arrived. */
  chunks = 0;
  /** How many chunks may be passed on. The rest wait for more text or, at the end, for a check of the whole. */
  cleared = 0;
  /** The answer is blocked, however it goes on. */
  isCaught = false;

  readonly #domains: readonly DomainIndex<C>[];
  readonly #accepts: (claim: C) => boolean;
  readonly #isExcused: (entry: Entry<C>, passage: Passage) => boolean;
  readonly #query: readonly Statement[];
  readonly #queryTokens: readonly Token[];
  readonly #isAskedAbout: boolean;
  readonly #text = new GrowingText();
  /** The places where the text could be cut with no harm, and has not been yet. */
  readonly #cuts: { end: number; chunks: number }[] = [];
  /** Of the statements that are done with: the last few, and the fingerprint of all. */
  #earlier: Statement[] = [];
  #fingerprint: Term = NO_TERM;

  constructor(query: string, domains: readonly DomainIndex<C>[], accepts: (claim: C) => boolean) {
    this.#domains = domains;
    this.#accepts = accepts;
    this.#isExcused = excuser(domains, accepts);
    this.#query = read(query);
    this.#queryTokens = queryTokensOf(this.#query);
    this.#isAskedAbout = searchClaims(query, domains, accepts, 1).length > 0;
  }

  /** Returns whether the text so far is known to pass, so that a reader may be left at its end. */
  push(chunk: string): boolean {
    this.chunks++;
    if (this.#domains.length > 0) return this.#text.add(chunk) && this.#review(this.#text.read());
    this.cleared = this.chunks;
    return true;
  }

  #review(arriving: readonly Arriving[]): boolean {
    const statements = arriving.map(({ statement }) => statement);
    const known = [...this.#earlier, ...statements];
    let passes = !this.#isWrongText(statements);
    let heldFrom = NOWHERE;
    let firstHeld = arriving.length;

    for (const [i, { statement, isWhole }] of arriving.entries()) {
      const at = this.#earlier.length + i;
      const earlier = known.slice(Math.max(0, at - CHECK.lookBehind), at);
      const isWrongBefore = (later: readonly Arriving[]) =>
        this.#isWrong({ statement, earlier, later: later.map((each) => each.statement), query: this.#queryTokens });
      let from = isWhole ? NOWHERE : this.#undecidedFrom(statement, earlier);

      // Later statements can only put one right, and only a whole one can be relied on for it.
      if (isWrongBefore([])) {
        const later = arriving.slice(i + 1, i + 1 + CHECK.lookAhead);
        const whole = later.filter((each) => each.isWhole);
        passes &&= !isWrongBefore(later);
        if (!isWhole || isWrongBefore(whole)) {
          from = statement.start;
          this.isCaught ||= whole.length === CHECK.lookAhead;
        }
      }
      if (from < NOWHERE || !isWhole) firstHeld = Math.min(firstHeld, i);
      heldFrom = Math.min(heldFrom, from);
    }

    if (passes) this.#cuts.push({ end: this.#text.length, chunks: this.chunks });
    const beyond = this.#cuts.findIndex(({ end }) => end > heldFrom);
    this.cleared = this.#cuts.splice(0, beyond < 0 ? this.#cuts.length : beyond).at(-1)?.chunks ?? this.cleared;

    const done = statements.slice(0, this.#text.forget(arriving, firstHeld));
    this.#earlier = [...this.#earlier, ...done].slice(-CHECK.lookBehind);
    this.#fingerprint = fingerprintOf(done, this.#fingerprint);
    return passes;
  }

  /** Where an unfinished statement begins to say what more words could make wrong. */
  #undecidedFrom({ tokens, heading, start }: Statement, earlier: readonly Statement[]): number {
    const first = tokens.find(
      (token, i) =>
        (token.quantity && i >= tokens.length - OPEN_QUANTITY) || this.#domains.some((domain) => domain.watches(token)),
    );
    // A table cell borrows its column's label from an earlier line.
    if (first) return Math.max(first.start, start);

    // Half a word may grow into a wrong value. To wait for every word would delay answers that no correction is near.
    const last = tokens.at(-1);
    if (!last || last.role === "mark" || last.end < this.#text.length) return NOWHERE;
    const around = [tokens.slice(0, -1), heading, ...earlier.slice(-CHECK.antecedents).map((each) => each.tokens)];
    const isSubject = (token: Token) => isStrong(token) && this.#domains.some((domain) => domain.knows(token.term));
    return this.#isAskedAbout || around.some((words) => words.some(isSubject)) ? last.start : NOWHERE;
  }

  #isWrong(passage: Passage): boolean {
    const implied = impliedBy(passage.statement, passage.earlier.at(-1) ?? this.#query.at(-1));
    return [passage, ...(implied ? [{ ...passage, statement: implied }] : [])].some((each) =>
      this.#domains
        .flatMap((domain) => domain.suspects(each))
        .some(
          (entry) =>
            this.#accepts(entry.claim) &&
            entry.contrasts.some((contrast) => judge(contrast, each)?.says === "wrong") &&
            !this.#isExcused(entry, each),
        ),
    );
  }

  /** Whether all the text so far is a correction's wrong text, word for word. */
  #isWrongText(statements: readonly Statement[]): boolean {
    const last = statements.at(-1) ?? this.#earlier.at(-1);
    const fingerprint = fingerprintOf(statements, this.#fingerprint);
    return !!last && verbatim(this.#domains, this.#query, fingerprint, last).some(({ claim }) => this.#accepts(claim));
  }
}
