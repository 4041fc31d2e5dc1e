import type { Caller } from "../../../core/context.ts";
import { domainsToRead } from "../../../core/domains.ts";
import { type Correction, hasExpired } from "../correction.ts";

/** The corrections that bind a caller: those of the domains that it reads, and that have not expired. */
export function servingScope(caller: Caller, domain?: string, now = new Date().toISOString()) {
  return { domains: domainsToRead(caller, domain), accepts: (correction: Correction) => !hasExpired(correction, now) };
}
