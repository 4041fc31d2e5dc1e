import type { Context } from "../context.ts";
import { impliedDomain } from "../domains.ts";
import type { Outcome } from "./write.ts";

/** Enough to recognise a question by. */
const MAX_STORED_QUERY = 1000;

interface RequestOutcome {
  kind: Outcome["kind"];
  domain?: string | undefined;
  subject?: string | undefined;
  query?: string;
  /** Best first. Each gets a row, under its own domain. */
  corrections?: readonly { correctionId: string; domain: string }[];
}

/** Notes how a query or a check ended. */
export function recordOutcome(ctx: Context, { kind, domain, subject, query, corrections = [] }: RequestOutcome): void {
  const outcome: Outcome = {
    occurredAt: new Date().toISOString(),
    kind,
    requestId: ctx.requestId,
    rank: 0,
    app: ctx.caller.app,
    domain: impliedDomain(ctx.caller, domain) ?? "",
    correctionId: null,
    latencyMs: performance.now() - ctx.startedAt,
    query: query?.slice(0, MAX_STORED_QUERY).toWellFormed() ?? null,
    subject: subject ?? null,
  };
  if (corrections.length === 0) ctx.outcomes.add(ctx.tenant.tenantId, outcome);
  for (const [rank, { correctionId, domain }] of corrections.entries()) {
    ctx.outcomes.add(ctx.tenant.tenantId, { ...outcome, rank, correctionId, domain });
  }
}
