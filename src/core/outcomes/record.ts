import type { Context } from "../context.ts";
import { impliedDomain } from "../domains.ts";
import { settingsOf } from "../settings/settings.ts";
import { clipped, MAX_STORED_ANSWER, MAX_STORED_QUERY } from "../traffic/texts.ts";
import type { Held } from "./erase.ts";
import type { Outcome } from "./write.ts";

interface RequestOutcome {
  kind: Outcome["kind"];
  domain?: string | undefined;
  subject?: string | undefined;
  query?: string | undefined;
  /** What was checked. */
  answer?: string;
  /** Best first. Each gets a row, under its own domain. */
  corrections?: readonly { correctionId: string; domain: string }[];
}

/** Notes how a query or a check ended, and its text if the tenant keeps that. Returns the time that it goes by. */
export function recordOutcome(ctx: Context, ended: RequestOutcome): string {
  const { kind, corrections = [], subject = null } = ended;
  const { tenant, caller, requestId } = ctx;
  const { app } = caller;
  const { revision } = tenant;
  const occurredAt = new Date().toISOString();
  const domain = impliedDomain(caller, ended.domain) ?? "";
  const latencyMs = Math.round((performance.now() - ctx.startedAt) * 1000) / 1000;

  if ((ended.answer ?? ended.query)?.trim() && settingsOf(tenant).textRetentionDays > 0) {
    const query = clipped(ended.query, MAX_STORED_QUERY);
    const answer = clipped(ended.answer, MAX_STORED_ANSWER);
    const keyDomains = domain ? null : (caller.domains?.slice() ?? null);
    ctx.outcomes.addText(tenant.tenantId, {
      occurredAt,
      requestId,
      kind,
      app,
      domain,
      keyDomains,
      query,
      answer,
      subject,
      revision,
    });
  }

  const outcome: Outcome & Held = {
    occurredAt,
    kind,
    requestId,
    rank: 0,
    app,
    domain,
    correctionId: null,
    latencyMs,
    subject,
    revision,
  };
  if (corrections.length === 0) ctx.outcomes.add(tenant.tenantId, outcome);
  for (const [rank, { correctionId, domain }] of corrections.entries()) {
    ctx.outcomes.add(tenant.tenantId, { ...outcome, rank, correctionId, domain });
  }
  return occurredAt;
}
