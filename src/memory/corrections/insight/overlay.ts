import type { Correction } from "../correction.ts";
import { CorrectionIndex, type Hit, type Scope, type Verdict } from "../index/correction-index.ts";
import { SEARCH } from "../index/tuning.ts";

type Index = CorrectionIndex<Correction>;

/** Some corrections of its own, laid over those of the live index that it `keeps`. The live one is left as it is. */
export class Overlay extends CorrectionIndex<Correction> {
  readonly #live: Index;
  readonly #keeps: (correction: Correction) => boolean;

  constructor(live: Index, keeps: (correction: Correction) => boolean) {
    super();
    this.#live = live;
    this.#keeps = keeps;
  }

  override get(correctionId: string): Correction | undefined {
    const live = this.#live.get(correctionId);
    return super.get(correctionId) ?? (live && this.#keeps(live) ? live : undefined);
  }

  override hasClaims(domains?: readonly string[]): boolean {
    return super.hasClaims(domains) || this.#live.hasClaims(domains);
  }

  override search(
    query: string,
    scope: Scope<Correction> = {},
    limit: number = SEARCH.defaultLimit,
  ): Hit<Correction>[] {
    const hits = [...super.search(query, scope, limit), ...this.#live.search(query, this.#beneath(scope), limit)];
    hits.sort((a, b) => b.score - a.score);
    const least = (hits[0]?.score ?? 0) * SEARCH.shareOfBest;
    return hits.filter(({ score }) => score >= least).slice(0, limit);
  }

  /** A correction in one layer may excuse a claim that one in the other blocks, so those involved meet in one index. */
  override check(input: { answer: string; query?: string }, scope: Scope<Correction> = {}): Verdict<Correction> {
    const verdicts = [super.check(input, scope), this.#live.check(input, this.#beneath(scope))];
    const involved = new CorrectionIndex<Correction>();
    for (const { claim } of verdicts.flatMap(({ blocks, warnings }) => [...blocks, ...warnings])) {
      involved.add(claim);
      const accepts = (other: Correction) => other.domain !== claim.domain && (scope.accepts?.(other) ?? true);
      const subject = `${claim.question ?? ""} ${claim.wrongPattern}`;
      for (const hit of this.search(subject, { ...scope, accepts })) involved.add(hit.claim);
    }
    return involved.check(input, scope);
  }

  #beneath({ domains, accepts }: Scope<Correction>): Scope<Correction> {
    return { domains, accepts: (correction) => this.#keeps(correction) && (accepts?.(correction) ?? true) };
  }
}
