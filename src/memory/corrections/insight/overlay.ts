import type { Term } from "../../../text/term.ts";
import type { Correction } from "../correction.ts";
import { CorrectionIndex, type Scope } from "../index/correction-index.ts";
import type { Entry } from "../index/domain-index.ts";
import type { Shelf } from "../index/search.ts";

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

  override entry(correctionId: string): Entry<Correction> | undefined {
    const live = this.#live.entry(correctionId);
    return super.entry(correctionId) ?? (live && this.#keeps(live.correction) ? live : undefined);
  }

  override hasClaims(domains?: readonly string[]): boolean {
    return super.hasClaims(domains) || this.#live.hasClaims(domains);
  }

  override watches(value: Term): boolean {
    return super.watches(value) || this.#live.watches(value);
  }

  override alwaysServed(scope: Scope<Correction>): Correction[] {
    return [...super.alwaysServed(scope), ...this.#live.alwaysServed(scope).filter(this.#keeps)];
  }

  override outrankedBy(correctionId: string): Correction[] {
    return [...super.outrankedBy(correctionId), ...this.#live.outrankedBy(correctionId).filter(this.#keeps)];
  }

  override shelves(scope: Scope<Correction>): Shelf<Correction>[] {
    const accepts = (correction: Correction) => this.#keeps(correction) && (scope.accepts?.(correction) ?? true);
    return [...super.shelves(scope), ...this.#live.shelves({ ...scope, accepts })];
  }
}
