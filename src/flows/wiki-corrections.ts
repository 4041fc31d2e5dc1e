import type { z } from "zod";
import type { ScopeRequest } from "../memory/corrections/index/scope.ts";
import { lint, type lintOptions } from "../memory/wiki/lint/lint.ts";
import type { lintReply } from "../memory/wiki/lint/report.ts";
import { parsePage } from "../memory/wiki/markdown/parse.ts";
import { mistakesIn } from "../memory/wiki/pages/mistakes.ts";
import type { PageSummary } from "../memory/wiki/pages/page.ts";
import { withContent } from "../memory/wiki/pages/read.ts";
import { findVault, type Vault } from "../memory/wiki/vault.ts";
import { paced } from "../platform/pace.ts";
import { idsOf, overrulerFor } from "./overrule.ts";
import type { FullContext } from "./runtime.ts";
import { TimeBudget } from "./time-budget.ts";

/** Lint reads a whole vault, and nobody's answer waits for it. This is half the time that the SDK waits for a reply. */
const LINT_TIME_MS = 30_000;

/** A context that reads the corrections of a vault's domains, however many more the key holds. */
export function withinVault(ctx: FullContext, { domains }: Vault): FullContext {
  return { ...ctx, caller: { ...ctx.caller, domains } };
}

export async function enterVault(ctx: FullContext, vaultId: string): Promise<{ vault: Vault; inVault: FullContext }> {
  const vault = await findVault(ctx.db, ctx.caller, vaultId);
  return { vault, inVault: withinVault(ctx, vault) };
}

/** The ids of the corrections that a page goes against. */
export async function pageCorrectedBy(
  inVault: FullContext,
  path: string,
  content: string,
  time: TimeBudget,
  scope?: ScopeRequest,
): Promise<string[]> {
  if (!(await hasCorrections(inVault))) return [];
  return idsOf(await mistakesIn(path, parsePage(content, path), await overrulerFor(inVault, time, scope)));
}

/** The same for pages whose content is still to be read, by their ids. */
export async function correctedByPage(
  inVault: FullContext,
  pages: readonly PageSummary[],
  time: TimeBudget,
  scope?: ScopeRequest,
): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  if (!(await hasCorrections(inVault))) return found;
  for await (const [{ pageId, path }, content] of paced(withContent(inVault.db, pages))) {
    found.set(pageId, await pageCorrectedBy(inVault, path, content, time, scope));
  }
  return found;
}

export async function lintVault(
  ctx: FullContext,
  vaultId: string,
  options: z.output<typeof lintOptions>,
): Promise<z.infer<typeof lintReply>> {
  const { vault, inVault } = await enterVault(ctx, vaultId);
  const time = new TimeBudget(ctx, "backlog", LINT_TIME_MS);
  const report = await lint(ctx, vault, await overrulerFor(inVault, time), options);
  return { ...report, degraded: report.degraded || time.degraded || undefined };
}

async function hasCorrections(ctx: FullContext): Promise<boolean> {
  return (await ctx.indexes.current(ctx)).hasClaims(ctx.caller.domains ?? undefined);
}
