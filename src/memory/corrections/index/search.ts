import { heaviest, type Token } from "../../../text/token.ts";
import { stemOf } from "../../../text/word.ts";
import type { Texts } from "../claim/texts.ts";
import type { DomainIndex, Scored } from "./domain-index.ts";
import { SEARCH } from "./tuning.ts";

/** A domain's corrections, less those that a call must treat as absent. */
export interface Shelf<C extends Texts> {
  domain: DomainIndex<C>;
  accepts(correction: C): boolean;
}

export interface Hit<C> {
  correction: C;
  /** From 0 to 1. */
  score: number;
  /** The words alone are enough to trust this hit. */
  confident: boolean;
}

const SHORTEST_COMPOUND_PART = 4;
const LONGEST_COMPOUND = 30;

export function searchShelves<C extends Texts>(
  query: readonly Token[],
  shelves: readonly Shelf<C>[],
  limit: number,
): Hit<C>[] {
  const words = heaviest(
    query.filter(({ weight }) => weight > 0),
    SEARCH.mostQueryTerms,
  );
  const searches = shelves.map(({ domain, accepts }) => {
    const search = domain.search(words.map((word) => headOfCompound(word, domain) ?? word));
    return (least: number) => search(least).filter(({ entry }) => accepts(entry.correction));
  });
  const hitsFrom = (least: number) =>
    searches.reduce<Scored<C>[]>((hits, search) => hits.concat(search(least)), []).sort((a, b) => b.score - a.score);
  const barSetBy = ([best]: Scored<C>[]) => Math.max(SEARCH.relevant, (best?.score ?? 0) * SEARCH.shareOfBest);

  // Few corrections can be confident hits, and one that is spares scoring most of the others.
  const hits = hitsFrom(barSetBy(hitsFrom(SEARCH.confident)));
  const least = barSetBy(hits);
  return hits
    .filter(({ score }) => score >= least)
    .slice(0, limit)
    .map(({ entry, score }) => ({ correction: entry.correction, score, confident: score >= SEARCH.confident }));
}

/** Reads "Urlaubstage" as "Urlaub", where the domain knows the part and not the whole. */
function headOfCompound<C extends Texts>(token: Token, domain: DomainIndex<C>): Token | undefined {
  const { form, inDictionary } = token.word;
  if (inDictionary || token.isName || token.quantity || form.length > LONGEST_COMPOUND || domain.knows(token.term))
    return undefined;
  for (let length = form.length - SHORTEST_COMPOUND_PART; length > SHORTEST_COMPOUND_PART; length--) {
    const term = stemOf(form.slice(0, length));
    if (domain.knows(term)) return { ...token, term };
  }
  return undefined;
}
