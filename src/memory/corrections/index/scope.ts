import type { Caller } from "../../../core/context.ts";
import { domainsToRead } from "../../../core/domains.ts";
import { type Correction, hasExpired } from "../correction.ts";

export interface ServingScope {
  /** Undefined: every domain. */
  domains: readonly string[] | undefined;
  accepts(correction: Correction): boolean;
}

/** The corrections that bind a caller: those of the domains that it reads, and that have not expired. */
export function servingScope(caller: Caller, domain?: string, now?: string): ServingScope {
  return inServiceAt(domainsToRead(caller, domain), now);
}

export function inServiceAt(domains: readonly string[] | undefined, now = new Date().toISOString()): ServingScope {
  return { domains, accepts: (correction) => !hasExpired(correction, now) };
}
