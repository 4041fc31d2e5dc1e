import { eq, sql } from "drizzle-orm";
import { modelUsage } from "../../../drizzle/schema/settings.ts";
import { Refusal } from "../../platform/errors.ts";
import { DAY_MS } from "../../platform/time.ts";
import type { Context } from "../context.ts";
import { settingsOf } from "../settings/settings.ts";
import type { Owner } from "./endpoint.ts";

const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

type Usage = Omit<typeof modelUsage.$inferSelect, "tenantId" | "day" | "calls">;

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
