import type { Column, SQL } from "drizzle-orm";
import { z } from "zod";
import { anyOf } from "../platform/database/bulk.ts";
import { Refusal } from "../platform/errors.ts";
import { requiredText } from "../platform/text.ts";
import type { Caller } from "./context.ts";

export const DEFAULT_DOMAIN = "general";

/** Domains ignore letter case and surrounding space. */
export const domainName = requiredText(200).normalize().toLowerCase();

const MOST_NAMED = 100;

/** The domains that a request names. */
export const domainNames = z.union([domainName, z.array(domainName).min(1).max(MOST_NAMED)], {
  error: `must be a name of up to 200 characters, or a list of 1 to ${MOST_NAMED}`,
});

export type Named = string | readonly string[] | undefined;

export function namedDomains(named: Named): string[] {
  return [...new Set([named ?? []].flat())];
}

export function reaches(caller: Caller, domain: string): boolean {
  return caller.domains?.includes(domain) ?? true;
}

/** The domains that a read covers: those that it names, or else all that the key may see. Undefined: every domain. */
export function domainsToRead(caller: Caller, named?: Named): readonly string[] | undefined {
  if (named === undefined) return caller.domains ?? undefined;
  return namedDomains(named).map((domain) => permitted(caller, domain));
}

/** The same, as a condition on a column. */
export function inDomains(column: Column, caller: Caller, named?: string): SQL | undefined {
  const domains = domainsToRead(caller, named);
  return domains && anyOf(column, domains);
}

/** The domain that a request is about without doubt: the one it names, or its key's only one. */
export function impliedDomain(caller: Caller, named?: Named): string | undefined {
  const domains = named === undefined ? caller.domains : namedDomains(named);
  return domains?.length === 1 ? domains[0] : undefined;
}

export function domainToWrite(caller: Caller, named?: string): string {
  return permitted(caller, impliedDomain(caller, named) ?? DEFAULT_DOMAIN);
}

/** Guards what belongs to the tenant as a whole. */
export function requireEveryDomain(caller: Caller, action: string): void {
  if (caller.domains) throw new Refusal("forbidden", `A key that is limited to domains may not ${action}.`);
}

function permitted(caller: Caller, domain: string): string {
  if (reaches(caller, domain)) return domain;
  throw new Refusal("forbidden", `domain: this key is limited to ${caller.domains?.join(", ")}, not "${domain}".`);
}
