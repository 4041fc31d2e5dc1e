import { LRUCache } from "lru-cache";
import { z } from "zod";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import type { Context } from "../../../core/context.ts";
import { reaches } from "../../../core/domains.ts";
import { nearestName } from "../../../platform/nearest-name.ts";

/** An app repeats its slip with every request, and comparing names is slow. */
const SLIPS_REMEMBERED = 100;

const unknownDomain = z.object({
  domain: z.string(),
  nearest: z.string().optional().describe("The used domain that may have been meant."),
});

export type UnknownDomain = z.infer<typeof unknownDomain>;

/** What a reply adds, since a misspelt domain serves nothing and passes everything. */
export const domainNotice = z.object({
  unknownDomains: z.array(unknownDomain).optional().describe("The named domains that no correction has ever had."),
});

/** The domains of a tenant's corrections, whatever their status. */
export class UsedDomains {
  readonly #names = new Set<string>();
  #slips: LRUCache<string, UnknownDomain> | undefined;
  /** The index is loaded from active rows, so the domains of the others are read when one is first missed. */
  #isComplete = false;

  add(domain: string): void {
    if (this.#names.has(domain)) return;
    this.#names.add(domain);
    this.#slips = undefined;
  }

  async unknownAmong({ db, caller }: Context, named: readonly string[]): Promise<UnknownDomain[]> {
    const missing = () => named.filter((domain) => !this.#names.has(domain));
    if (!this.#isComplete && missing().length > 0) {
      for (const { domain } of await db.selectDistinct({ domain: corrections.domain }).from(corrections))
        this.add(domain);
      this.#isComplete = true;
    }
    return missing().map((domain) => {
      this.#slips ??= new LRUCache({ max: SLIPS_REMEMBERED });
      const key = JSON.stringify([domain, caller.domains]);
      const slip = this.#slips.get(key) ?? {
        domain,
        nearest: nearestName(
          domain,
          [...this.#names].filter((name) => reaches(caller, name)),
        ),
      };
      this.#slips.set(key, slip);
      return slip;
    });
  }
}
