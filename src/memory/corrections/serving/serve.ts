import { z } from "zod";
import { domainName, domainsToRead } from "../../../core/domains.ts";
import { recordOutcome } from "../../../core/outcomes/record.ts";
import { examinedText, optional } from "../../../platform/text.ts";
import { loadTokenCounter } from "../../../platform/tokens.ts";
import type { CorrectionsContext } from "../context.ts";
import { MAX_QUERY, subject } from "../fields.ts";
import { correctionRecord, toRecord } from "../record.ts";
import { findCorrections } from "./find.ts";
import { renderPrompt, withinBudget } from "./prompt.ts";

export const DEFAULT_LIMIT = 5;

export const contextRequest = z.object({
  query: examinedText(MAX_QUERY).describe("The user's question.").meta({ example: "How much annual leave do I get?" }),
  domain: optional(domainName).describe("Default: every domain that the key may read."),
  limit: optional(z.int().min(1).max(50)).describe("Default: 5."),
  tokenBudget: optional(z.int().min(0)).describe("The most tokens that `context` may take."),
  subject: optional(subject),
});

export const contextReply = z.object({
  corrections: z.array(correctionRecord).describe("Best first."),
  context: z.string().describe("Text to add to the model's prompt. Empty when there are no corrections."),
  staleSkipped: z.int().describe("Corrections that would have been served had they not expired."),
  degraded: z.boolean().optional().describe("True: the embedding model was needed and gave no answer in time."),
});

/** Finds the few corrections that bear on a query, and words them for a prompt. */
export async function serveContext(
  ctx: CorrectionsContext,
  { query, domain, limit = DEFAULT_LIMIT, tokenBudget, subject }: z.output<typeof contextRequest>,
): Promise<z.infer<typeof contextReply>> {
  const domains = domainsToRead(ctx.caller, domain);
  const { corrections: found, staleSkipped, degraded } = await findCorrections(ctx, query, domains, limit);
  const served = tokenBudget === undefined ? found : withinBudget(found, tokenBudget, await loadTokenCounter());

  const index = await ctx.indexes.current(ctx);
  if (served.length > 0) recordOutcome(ctx, { kind: "serve", domain, subject, corrections: served });
  else if (found.length === 0 && index.hasClaims(domains)) recordOutcome(ctx, { kind: "miss", domain, subject, query });
  else recordOutcome(ctx, { kind: "empty", domain, subject });

  return {
    corrections: served.map(toRecord),
    context: renderPrompt(served),
    staleSkipped,
    ...(degraded && { degraded }),
  };
}
