import { z } from "zod";
import type { Caller } from "../../../core/context.ts";
import { domainNames, domainsToRead } from "../../../core/domains.ts";
import { optional } from "../../../platform/text.ts";
import { type Attributes, attributes, fitOf } from "../audience.ts";
import type { Correction } from "../correction.ts";
import { isInForce, isOverridden } from "../standing.ts";

/** The fields by which a request says whose corrections bind it. */
export const scopeRequest = z.object({
  domain: optional(domainNames).describe("One domain, or several. Default: every domain that the key may read."),
  attributes: optional(attributes),
});

export type ScopeRequest = z.output<typeof scopeRequest>;

export interface ServingScope {
  /** Undefined: every domain. */
  domains: readonly string[] | undefined;
  attributes: Attributes;
  now: string;
  accepts(correction: Correction): boolean;
}

/** The corrections that bind a request: of its domains, for its audience, in force, and not overridden for it. */
export function servingScope(caller: Caller, request: ScopeRequest = {}, now?: string): ServingScope {
  return inServiceAt(domainsToRead(caller, request.domain), request.attributes, now);
}

export function inServiceAt(
  domains: readonly string[] | undefined,
  said: Attributes = {},
  now = new Date().toISOString(),
): ServingScope {
  const accepts = (correction: Correction) =>
    isInForce(correction, now) && fitOf(correction.audience, said) !== "no" && !isOverridden(correction, now, said);
  return { domains, attributes: said, now, accepts };
}
