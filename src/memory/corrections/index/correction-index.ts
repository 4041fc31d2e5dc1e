import type { Conversation } from "../../../text/conversation.ts";
import { digitsIn } from "../../../text/fingerprint.ts";
import type { Statement } from "../../../text/statements.ts";
import type { Term } from "../../../text/term.ts";
import type { Token } from "../../../text/token.ts";
import { type Attributes, conditionsOf, fitOf } from "../audience.ts";
import { readTexts } from "../claim/reading.ts";
import { areRivals, soughtKeysOf } from "../claim/rivalry.ts";
import type { Texts } from "../claim/texts.ts";
import { type Clues, cluesIn } from "./clues.ts";
import { DomainIndex, type Entry } from "./domain-index.ts";
import { phrasingOf } from "./phrasing.ts";
import { type Hit, type Shelf, searchShelves } from "./search.ts";
import { TermTable } from "./term-table.ts";
import { SEARCH } from "./tuning.ts";

export interface Scope<C> {
  /** Every domain, if left out. */
  domains?: readonly string[];
  /** What the request says of its user. Left out, every correction is taken to be for them. */
  attributes?: Attributes;
  /** False for a correction that this call must treat as absent, such as one that has expired. */
  accepts?: (correction: C) => boolean;
}

/** The corrections of one domain that are for one audience. A request then never looks at those for others. */
interface Section<C extends Texts> {
  audience: Texts["audience"];
  index: DomainIndex<C>;
}

/** Heap bytes for each part of an entry, fitted to measurements of whole indexes. */
const BYTES = { entry: 400, key: 40, contrast: 200, cue: 100, phrasing: 150, override: 500, domain: 2000 };

const MOST_NUMBERS = 50;

/** A tenant's active corrections, compiled for checking answers and finding context. */
export class CorrectionIndex<C extends Texts> {
  readonly #entries = new Map<string, Entry<C>>();
  /** By domain, and then by `sectionOf`. */
  readonly #domains = new Map<string, Map<string, Section<C>>>();
  /** By the id of a rival, the corrections that it overrides. */
  readonly #outranked = new Map<string, Set<C>>();
  readonly #always = new Set<C>();
  readonly #watched = new TermTable(1);
  #bytes = 0;

  /** Adds a correction, in place of any with the same id. The index keeps the correction itself, and no copy of its text. */
  add(correction: C): void {
    this.remove(correction.correctionId);
    const { domain, audience, overriddenBy = [] } = correction;
    const name = sectionOf(correction);
    const sections = this.#domains.get(domain) ?? new Map<string, Section<C>>();
    const section = sections.get(name) ?? { audience, index: new DomainIndex<C>(name, this.#watched) };
    const entry = section.index.add(correction, readTexts(correction));
    if (!sections.has(name)) this.#bytes += BYTES.domain;
    this.#domains.set(domain, sections.set(name, section));
    this.#entries.set(correction.correctionId, entry);
    if (correction.always) this.#always.add(correction);
    for (const { correctionId } of overriddenBy)
      this.#outranked.set(correctionId, (this.#outranked.get(correctionId) ?? new Set()).add(correction));
    this.#bytes += bytesOf(entry);
  }

  remove(correctionId: string): void {
    const entry = this.#entries.get(correctionId);
    if (!entry) return;
    const { correction } = entry;
    const sections = this.#domains.get(correction.domain);
    const index = sections?.get(sectionOf(correction))?.index;
    index?.remove(entry);
    if (index?.size === 0 && sections?.delete(index.name)) this.#bytes -= BYTES.domain;
    if (sections?.size === 0) this.#domains.delete(correction.domain);
    this.#entries.delete(correctionId);
    this.#always.delete(correction);
    for (const rival of correction.overriddenBy ?? []) {
      const outranked = this.#outranked.get(rival.correctionId);
      if (outranked?.delete(correction) && outranked.size === 0) this.#outranked.delete(rival.correctionId);
    }
    this.#bytes -= bytesOf(entry);
  }

  get(correctionId: string): C | undefined {
    return this.entry(correctionId)?.correction;
  }

  entry(correctionId: string): Entry<C> | undefined {
    return this.#entries.get(correctionId);
  }

  get size(): number {
    return this.#entries.size;
  }

  /** An estimate of the heap that the index holds, not counting the corrections. */
  get bytes(): number {
    return this.#bytes;
  }

  hasClaims(domains?: readonly string[]): boolean {
    return domains ? domains.some((domain) => this.#domains.has(domain)) : this.size > 0;
  }

  shelves({ domains, attributes, accepts = acceptsAll }: Scope<C>): Shelf<C>[] {
    const within = domains
      ? [...new Set(domains)].flatMap((name) => this.#domains.get(name) ?? [])
      : [...this.#domains.values()];
    const shelves: Shelf<C>[] = [];
    for (const sections of within) {
      for (const { audience, index } of sections.values())
        if (!attributes || fitOf(audience, attributes) !== "no") shelves.push({ domain: index, accepts });
    }
    return shelves;
  }

  /** The rules that go into every prompt, in an order that is the same on every replica. */
  alwaysServed({ domains, accepts = acceptsAll }: Scope<C>): C[] {
    const rules = [...this.#always].filter((rule) => (domains?.includes(rule.domain) ?? true) && accepts(rule));
    return rules.sort((a, b) => (a.correctionId < b.correctionId ? -1 : 1));
  }

  outrankedBy(correctionId: string): C[] {
    return [...(this.#outranked.get(correctionId) ?? [])];
  }

  /** What a statement is looked up by on the shelves. `context` may name its subject. */
  cluesIn(statement: Statement, context: readonly (readonly Token[])[]): Clues {
    return cluesIn(statement, context, (value) => this.watches(value));
  }

  /** Whether any correction has this value, so that a word which none has is looked up once for all domains. */
  watches(value: Term): boolean {
    return this.#watched.count(value) > 0;
  }

  /** The corrections that share a query's words, best first. */
  search(query: readonly Token[], scope: Scope<C> = {}, limit: number = SEARCH.defaultLimit): Hit<C>[] {
    return searchShelves(query, this.shelves(scope), limit);
  }

  /** The corrections that a reviewer has given as the answer to this very question. */
  answering(conversation: Conversation, scope: Scope<C>): C[] {
    const phrasing = phrasingOf(conversation);
    if (!phrasing) return [];
    return this.shelves(scope).flatMap(({ domain, accepts }) => domain.withPhrasing(phrasing).filter(accepts));
  }

  /** Corrections whose wrong texts have one of a text's numbers, those of the rarer numbers first. */
  citingNumbersOf(text: string, scope: Scope<C> = {}): C[] {
    const shelves = this.shelves(scope);
    const citing = (digits: Term) =>
      shelves.flatMap(({ domain, accepts }) =>
        domain
          .withDigits(digits)
          .map(({ correction }) => correction)
          .filter(accepts),
      );
    const byNumber = digitsIn(text).slice(0, MOST_NUMBERS).map(citing);
    return [...new Set(byNumber.sort((a, b) => a.length - b.length).flat())];
  }

  /** Every correction of a scope, unless there are more than `most`. */
  allIfFew(scope: Scope<C>, most: number): C[] | undefined {
    const corrections: C[] = [];
    for (const { domain, accepts } of this.shelves(scope)) {
      for (const correction of domain.corrections())
        if (accepts(correction) && corrections.push(correction) > most) return undefined;
    }
    return corrections;
  }

  /** The other corrections with the same domain, question and subject, whose audience overlaps with its own. */
  rivalsOf(correction: Texts): C[] {
    const shelves = this.shelves({ domains: [correction.domain], attributes: correction.audience ?? {} });
    if (shelves.length === 0) return [];
    const reading = readTexts(correction);
    const keys = soughtKeysOf(reading);
    const candidates = new Set(
      shelves.flatMap(({ domain, accepts }) =>
        keys.flatMap((key) => domain.withRivalKey(key).map((entry) => entry.correction)).filter(accepts),
      ),
    );
    return [...candidates].filter(
      (other) => other.correctionId !== correction.correctionId && areRivals(reading, readTexts(other)),
    );
  }
}

/** The name of the shelf that it stands on. */
export function sectionOf({ domain, audience }: Texts): string {
  return audience ? `${domain}\0${JSON.stringify(conditionsOf(audience))}` : domain;
}

function acceptsAll(): boolean {
  return true;
}

function bytesOf({ correction, keys, contrasts }: Entry<Texts>): number {
  let bytes = BYTES.entry + keys.length * BYTES.key + (correction.phrasings?.length ?? 0) * BYTES.phrasing;
  bytes += (correction.overriddenBy?.length ?? 0) * BYTES.override;
  for (const { anchor, wrong, right } of contrasts)
    bytes += BYTES.contrast + (anchor.length + wrong.length + right.length) * BYTES.cue;
  return bytes;
}
