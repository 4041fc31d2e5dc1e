import { and, eq, exists, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { auditEvents } from "../../../../drizzle/schema/audit.ts";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import type { Context } from "../../../core/context.ts";
import { reaches } from "../../../core/domains.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { nearestName } from "../../../platform/nearest-name.ts";
import type { Correction } from "../correction.ts";

/** An app repeats its slip with every request, and comparing names is slow. */
const SLIPS_REMEMBERED = 100;

const unknownDomain = z.object({
  domain: z.string(),
  nearest: z.string().optional().describe("The used domain that may have been meant."),
});

export type UnknownDomain = z.infer<typeof unknownDomain>;

/** What a reply adds, since a misspelt domain serves nothing and passes everything. */
export const domainNotice = z.object({
  unknownDomains: z
    .array(unknownDomain)
    .optional()
    .describe("The named domains that have never had a correction in service."),
});

/** The domains in which a tenant has had a correction in service. Anyone can suggest one in a misspelt domain. */
export class UsedDomains {
  readonly #names = new Set<string>();
  #slips: LRUCache<string, UnknownDomain> | undefined;
  /** The index is loaded from active rows, so the domains of the others are read when one is first missed. */
  #isComplete = false;

  note({ domain, status }: Correction): void {
    if (status === "active") this.#add(domain);
    // It may have come and gone since the index last looked.
    else if (status !== "suggested" && !this.#names.has(domain)) this.#isComplete = false;
  }

  #add(domain: string): void {
    if (this.#names.has(domain)) return;
    this.#names.add(domain);
    this.#slips = undefined;
  }

  async unknownAmong({ db, caller }: Context, named: readonly string[]): Promise<UnknownDomain[]> {
    const missing = () => named.filter((domain) => !this.#names.has(domain));
    if (!this.#isComplete && missing().length > 0) {
      for (const { domain } of await onceInService(db)) this.#add(domain);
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

function onceInService(db: Sql): Promise<{ domain: string }[]> {
  const { targetId, before } = auditEvents;
  const leftService = and(eq(targetId, corrections.correctionId), sql`${before}->>'status' = 'active'`);
  return db
    .selectDistinct({ domain: corrections.domain })
    .from(corrections)
    .where(exists(db.select({ targetId }).from(auditEvents).where(leftService)));
}
