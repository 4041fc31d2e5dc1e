import { z } from "zod";
import { domainsToRead } from "../../core/domains.ts";
import { subject } from "../../core/subjects.ts";
import { type MemoryRequest, memoryRequest } from "../../flows/prompt/memories.ts";
import type { FullContext } from "../../flows/runtime.ts";
import type { ScopeRequest } from "../../memory/corrections/index/scope.ts";
import { optional } from "../../platform/text.ts";
import { parseInput } from "../http/request.ts";
import { readHeaders } from "./headers.ts";
import type { ChatRequest } from "./wire.ts";

/** Spread over a request, it takes out the fields that are not for the model. */
export const WITHOUT_OWN_FIELDS = Object.fromEntries(Object.keys(memoryRequest.shape).map((name) => [name, undefined]));

/** What a request says to Errata. A header comes before the body's field, and that before the protocol's `endUser`. */
export function ownFieldsOf(
  { caller }: FullContext,
  sent: Headers,
  body: ChatRequest,
  endUser: unknown,
): MemoryRequest & { scope: ScopeRequest } {
  const headers = readHeaders(sent);
  const domain = headers["x-errata-domain"];
  domainsToRead(caller, domain);
  const named = {
    agent: headers["x-errata-agent"] ?? body.agent,
    sessionId: headers["x-errata-session"] ?? body.sessionId,
    vaultId: headers["x-errata-vault"] ?? body.vaultId,
  };
  return {
    ...named,
    scope: { domain, attributes: headers["x-errata-attributes"] },
    subject: headers["x-errata-subject"] ?? body.subject ?? subjectOf(endUser, Boolean(named.agent ?? named.sessionId)),
    tokenBudget: headers["x-errata-token-budget"] ?? body.tokenBudget,
  };
}

/** An id that cannot be a subject is passed over, unless the turn would then be recorded where everyone reads it. */
function subjectOf(endUser: unknown, isRecorded: boolean): string | undefined {
  if (!isRecorded) return subject.safeParse(endUser).data;
  return parseInput(z.object({ subject: optional(subject) }), { subject: endUser }).subject;
}
