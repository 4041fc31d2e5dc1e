import { digitsIn } from "../../../text/fingerprint.ts";
import { checkAnswer, type Verdict } from "../check/check.ts";
import { StreamGuard } from "../check/stream-guard.ts";
import type { Claim } from "../claim/claim.ts";
import { readClaim } from "../claim/reading.ts";
import { areRivals, soughtKeysOf } from "../claim/rivalry.ts";
import { DomainIndex, type Entry } from "./domain-index.ts";
import { type Hit, searchClaims } from "./search.ts";
import { TermTable } from "./term-table.ts";
import { SEARCH } from "./tuning.ts";

export type { Span } from "../../../text/token.ts";
export type { Verdict } from "../check/check.ts";
export type { Hit } from "./search.ts";

export interface Scope<C> {
  /** Every domain, if left out. */
  domains?: readonly string[];
  /** False for a claim that this call must treat as absent, such as one that has expired. */
  accepts?: (claim: C) => boolean;
}

/** Heap bytes for each part of an entry, fitted to measurements of whole indexes. */
const BYTES = { entry: 400, key: 40, contrast: 200, cue: 100, domain: 2000 };

const MOST_NUMBERS = 50;

/** A tenant's active corrections, compiled for checking answers and finding context. */
export class CorrectionIndex<C extends Claim> {
  readonly #entries = new Map<string, Entry<C>>();
  readonly #domains = new Map<string, DomainIndex<C>>();
  readonly #watched = new TermTable(1);
  #bytes = 0;

  /** Adds a claim, in place of any with the same id. The index keeps the claim itself, and no copy of its text. */
  add(claim: C): void {
    this.remove(claim.correctionId);
    const domain = this.#domains.get(claim.domain) ?? new DomainIndex<C>(claim.domain, this.#watched);
    const entry = domain.add(claim, readClaim(claim));
    this.#domains.set(claim.domain, domain);
    this.#entries.set(claim.correctionId, entry);
    this.#bytes += bytesOf(entry);
  }

  remove(correctionId: string): void {
    const entry = this.#entries.get(correctionId);
    if (!entry) return;
    const domain = this.#domains.get(entry.claim.domain);
    domain?.remove(entry);
    if (domain?.size === 0) this.#domains.delete(entry.claim.domain);
    this.#entries.delete(correctionId);
    this.#bytes -= bytesOf(entry);
  }

  get(correctionId: string): C | undefined {
    return this.#entries.get(correctionId)?.claim;
  }

  get size(): number {
    return this.#entries.size;
  }

  /** An estimate of the heap that the index holds, not counting the claims. */
  get bytes(): number {
    return this.#bytes + this.#domains.size * BYTES.domain;
  }

  hasClaims(domains?: readonly string[]): boolean {
    return domains ? domains.some((domain) => this.#domains.has(domain)) : this.size > 0;
  }

  /** Finds the claims whose wrong value an answer asserts. Spans are UTF-16 offsets into the answer. */
  check(input: { answer: string; query?: string }, scope: Scope<C> = {}): Verdict<C> {
    const domains = this.#within(scope);
    return domains.length > 0 ? checkAnswer(input, domains, scope.accepts ?? acceptsAll) : { blocks: [], warnings: [] };
  }

  /** Checks an answer to this query while it arrives. */
  guardStream(query: string, scope: Scope<C> = {}): StreamGuard<C> {
    return new StreamGuard(query, this.#within(scope), scope.accepts ?? acceptsAll);
  }

  /** The claims that bear on a query, best first. */
  search(query: string, scope: Scope<C> = {}, limit: number = SEARCH.defaultLimit): Hit<C>[] {
    return searchClaims(query, this.#within(scope), scope.accepts ?? acceptsAll, limit);
  }

  /** Claims whose wrong texts have one of a text's numbers, those of the rarer numbers first. */
  citingNumbersOf(text: string, scope: Scope<C> = {}): C[] {
    const domains = this.#within(scope);
    const claims = digitsIn(text)
      .slice(0, MOST_NUMBERS)
      .map((digits) => domains.flatMap((domain) => domain.withDigits(digits)))
      .sort((a, b) => a.length - b.length)
      .flatMap((entries) => entries.map(({ claim }) => claim));
    return [...new Set(claims)].filter(scope.accepts ?? acceptsAll);
  }

  /** Every claim of a scope, unless there are more than `most`. */
  allIfFew(scope: Scope<C>, most: number): C[] | undefined {
    const claims: C[] = [];
    for (const domain of this.#within(scope)) {
      for (const claim of domain.claims())
        if ((scope.accepts?.(claim) ?? true) && claims.push(claim) > most) return undefined;
    }
    return claims;
  }

  /** The other claims with the same domain, question and subject. */
  rivalsOf(claim: Claim): C[] {
    const domain = this.#domains.get(claim.domain);
    if (!domain) return [];
    const reading = readClaim(claim);
    const candidates = new Set(
      soughtKeysOf(reading).flatMap((key) => domain.withRivalKey(key).map((entry) => entry.claim)),
    );
    return [...candidates].filter(
      (other) => other.correctionId !== claim.correctionId && areRivals(reading, readClaim(other)),
    );
  }

  #within({ domains }: Scope<C>): DomainIndex<C>[] {
    if (!domains) return [...this.#domains.values()];
    return [...new Set(domains)].map((domain) => this.#domains.get(domain)).filter((domain) => domain !== undefined);
  }
}

function acceptsAll(): boolean {
  return true;
}

function bytesOf({ keys, contrasts }: Entry<unknown>): number {
  let bytes = BYTES.entry + keys.length * BYTES.key;
  for (const { anchor, wrong, right } of contrasts)
    bytes += BYTES.contrast + (anchor.length + wrong.length + right.length) * BYTES.cue;
  return bytes;
}
