import type { Asked } from "../../text/conversation.ts";
import type { Context } from "../context.ts";
import { domainsToRead, impliedDomain, type Named } from "../domains.ts";
import { settingsOf } from "../settings/settings.ts";
import { clipped, isPartial, MAX_STORED_ANSWER, MAX_STORED_QUERY, type NewText } from "../traffic/texts.ts";
import type { Held } from "./erase.ts";
import type { Outcome } from "./write.ts";

interface Counted {
  correctionId: string;
  domain: string;
}

interface RequestOutcome extends Asked {
  kind: Outcome["kind"];
  domain?: Named;
  attributes?: NewText["attributes"] | undefined;
  subject?: string | undefined;
  /** What was checked. */
  answer?: string;
  /** Best first. Each gets a row, under its own domain. */
  corrections?: readonly Counted[];
}

/** Notes how a query or a check ended, and its text if the tenant keeps that. */
export function recordOutcome(ctx: Context, ended: RequestOutcome, occurredAt = new Date().toISOString()): void {
  const isTextLeftOut = !recordText(ctx, ended, occurredAt);
  const outcome = { ...outcomeOf(ctx, ended, occurredAt), isTextLeftOut };
  if (ended.corrections?.length) recordCorrections(ctx, outcome, ended.corrections);
  else ctx.outcomes.add(ctx.tenant.tenantId, outcome);
}

/**
 * Counts a request once, however many answers it has checked. The first decides if it is a block or a pass. A later one
 * adds its text and, to a block, the corrections that had not blocked the request yet.
 */
export class CheckTally {
  /** The time that the request's check goes by. It is known before any answer is, so a stream can name its check. */
  readonly checkedAt = new Date().toISOString();
  readonly #ctx: Context;
  readonly #counted = new Set<string>();
  #kind: Outcome["kind"] | undefined;

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  record(ended: RequestOutcome): void {
    const { checkedAt } = this;
    const fresh = (ended.corrections ?? []).filter(({ correctionId }) => !this.#counted.has(correctionId));
    if (this.#kind) {
      // The check's time finds its first answer, and must find no other.
      recordText(this.#ctx, ended, new Date(Math.max(Date.now(), Date.parse(checkedAt) + 1)).toISOString());
      const outcome = { ...outcomeOf(this.#ctx, ended, checkedAt), rank: this.#counted.size };
      if (this.#kind === "block") recordCorrections(this.#ctx, outcome, fresh);
    } else {
      recordOutcome(this.#ctx, ended, checkedAt);
    }
    this.#kind ??= ended.kind;
    for (const { correctionId } of fresh) this.#counted.add(correctionId);
  }
}

function outcomeOf(ctx: Context, { kind, domain, subject }: RequestOutcome, occurredAt: string): Outcome & Held {
  return {
    occurredAt,
    kind,
    requestId: ctx.requestId,
    rank: 0,
    app: ctx.caller.app,
    domain: impliedDomain(ctx.caller, domain) ?? "",
    correctionId: null,
    latencyMs: Math.round((performance.now() - ctx.startedAt) * 1000) / 1000,
    subject: subject ?? null,
    revision: ctx.tenant.revision,
  };
}

function recordCorrections(ctx: Context, first: Outcome & Held, corrections: readonly Counted[]): void {
  for (const [i, { correctionId, domain }] of corrections.entries()) {
    ctx.outcomes.add(ctx.tenant.tenantId, { ...first, rank: first.rank + i, correctionId, domain });
  }
}

/** False if the text should have been kept, and there was too much traffic to. */
function recordText(ctx: Context, ended: RequestOutcome, occurredAt: string): boolean {
  const { tenant, caller, requestId } = ctx;
  if (!(ended.answer ?? ended.query)?.trim() || settingsOf(tenant).textRetentionDays === 0) return true;
  const domain = impliedDomain(caller, ended.domain) ?? "";
  return ctx.outcomes.addText(tenant.tenantId, {
    occurredAt,
    requestId,
    kind: ended.kind,
    app: caller.app,
    domain,
    keyDomains: domain ? null : (domainsToRead(caller, ended.domain)?.slice() ?? null),
    attributes: ended.attributes ?? null,
    query: clipped(ended.query, MAX_STORED_QUERY),
    answer: clipped(ended.answer, MAX_STORED_ANSWER),
    partial: isPartial(ended),
    subject: ended.subject ?? null,
    revision: tenant.revision,
  });
}
