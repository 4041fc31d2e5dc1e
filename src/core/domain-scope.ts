import { type Column, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { Refusal } from "../platform/errors.ts";
import { optional } from "../platform/text.ts";
import type { Caller } from "./context.ts";
import { DEFAULT_DOMAIN, domainName, domainToWrite, reaches } from "./domains.ts";

/** The domains that a key, a source or a webhook is for. Null: every domain. */
export type Scope = readonly string[] | null;

export const domainList = z.array(domainName).min(1).max(100);
export const wantedScope = optional(domainList);

export function contains(outer: Scope, inner: Scope): boolean {
  return outer === null || (inner?.every((domain) => outer.includes(domain)) ?? false);
}

/** The domain for what is taken from a source or a vault, which must be one of its own. */
export function domainWithin(caller: Caller, scope: Scope, named: string | undefined): string {
  const domain = named === undefined ? DEFAULT_DOMAIN : domainToWrite(caller, named);
  if (!scope || scope.includes(domain)) return domain;
  if (named === undefined && scope[0]) return scope[0];
  throw new Refusal("invalid_input", `domain: must be ${scope.join(" or ")}, since the facts' source is for no other.`);
}

/** The rows whose scope lies wholly within the key's, which are the ones that it may see and change. */
export function withinReach(scope: Column, { domains }: Caller): SQL | undefined {
  return domains ? sql`${scope} <@ ${sql.param(domains)}::text[]` : undefined;
}

/** The scope that was asked for, or else the key's own. */
export function scopeToWrite(caller: Caller, wanted: readonly string[] | undefined): string[] | null {
  const beyond = wanted?.find((domain) => !reaches(caller, domain));
  if (beyond) throw new Refusal("forbidden", `domains: this key does not hold "${beyond}".`);
  const scope = wanted ?? caller.domains;
  return scope && [...new Set(scope)].sort();
}
