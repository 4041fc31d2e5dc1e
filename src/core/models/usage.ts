import { desc, eq, gte, sql } from "drizzle-orm";
import { z } from "zod";
import { modelUsage } from "../../../drizzle/schema/settings.ts";
import { Refusal } from "../../platform/errors.ts";
import type { Context } from "../context.ts";
import { requireEveryDomain } from "../domains.ts";
import { settingsOf } from "../settings/settings.ts";
import type { Owner } from "./endpoint.ts";

const DAY_MS = 86_400_000;

const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

export const usageRow = z.object({
  day: z.iso.date(),
  owner: z.enum(["tenant", "operator"]),
  model: z.string(),
  purpose: z.string(),
  calls: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
});

type Usage = Omit<z.infer<typeof usageRow>, "day" | "calls">;

/** Refuses a call once today's tokens have reached a cap. Calls that are already under way can take it past. */
export async function requireTokensLeft(ctx: Context, owner: Owner): Promise<void> {
  const ownCap = settingsOf(ctx.tenant).maxModelTokensPerDay;
  const ceiling = owner === "operator" ? ctx.tenant.maxModelTokensPerDay : null;
  if (ownCap === null && ceiling === null) return;

  const today = await ctx.db
    .select()
    .from(modelUsage)
    .where(eq(modelUsage.day, dayOf(Date.now())));
  const total = (rows: Usage[]) => rows.reduce((sum, row) => sum + row.inputTokens + row.outputTokens, 0);
  const refuse = (limit: string) =>
    new Refusal("rate_limited", `Today's model tokens have reached ${limit} (maxModelTokensPerDay).`, {
      retryAfterSeconds: Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000),
    });
  if (ownCap !== null && total(today) >= ownCap) throw refuse(`the tenant's cap of ${ownCap}`);
  if (ceiling !== null && total(today.filter((row) => row.owner === "operator")) >= ceiling) {
    throw refuse(`the operator's ceiling of ${ceiling}`);
  }
}

export async function recordUsage(ctx: Context, usage: Usage): Promise<void> {
  const { tenantId, day, owner, model, purpose, calls, inputTokens, outputTokens } = modelUsage;
  await ctx.db
    .insert(modelUsage)
    .values({ ...usage, day: dayOf(Date.now()), calls: 1 })
    .onConflictDoUpdate({
      target: [tenantId, day, owner, model, purpose],
      set: {
        calls: sql`${calls} + 1`,
        inputTokens: sql`${inputTokens} + excluded.input_tokens`,
        outputTokens: sql`${outputTokens} + excluded.output_tokens`,
      },
    });
}

/** Newest day first. */
export async function listUsage(ctx: Context, days: number): Promise<z.infer<typeof usageRow>[]> {
  requireEveryDomain(ctx.caller, "read the tenant's model usage");
  const rows = await ctx.db
    .select()
    .from(modelUsage)
    .where(gte(modelUsage.day, dayOf(Date.now() - (days - 1) * DAY_MS)))
    .orderBy(desc(modelUsage.day), modelUsage.model, modelUsage.purpose);
  return rows.map(({ tenantId, ...row }) => row);
}
