import { and, desc, eq, exists, gte, isNull, or, type SQL, sql } from "drizzle-orm";
import { auditEvents } from "../../../../drizzle/schema/audit.ts";
import { falseBlocks, trafficTexts } from "../../../../drizzle/schema/traffic.ts";
import type { Context } from "../../../core/context.ts";
import { parseCheckId } from "../../../core/outcomes/check-id.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { Refusal } from "../../../platform/errors.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction, Example } from "../correction.ts";
import type { Decision, NewExample } from "../fields.ts";
import { addExample } from "../lifecycle/teach.ts";
import { getCorrection } from "../read.ts";
import { itsText, reportsOn } from "./false-blocks.ts";

/** Makes a reported false block an example that must pass, and settles every report of that answer and query. */
export async function settleFalseBlock(
  ctx: CorrectionsContext,
  decision: Decision,
  checkId: string,
  given: Partial<NewExample>,
): Promise<Example> {
  if (given.expect === "block") throw new Refusal("invalid_input", "expect: must be pass with a checkId.");
  const { id } = decision;
  await getCorrection(ctx, id);
  const report = await reportOf(ctx, ctx.db, id, checkId);
  const answer = given.answer ?? report.answer?.trim();
  if (!answer) throw new Refusal("conflict", `The answer of ${checkId} is not kept. Give it as answer.`);
  const query = given.query ?? (report.query?.trim() || undefined);
  const example = { answer, query, expect: "pass", subject: report.subject ?? given.subject } as const;

  return addExample(ctx, decision, example, async ({ tx, now }, correction) => {
    // An erasure may have come between, whose words the example would bring back.
    if ((await reportOf(ctx, tx, id, checkId)).answer !== report.answer) {
      throw new Refusal("conflict", `The answer of ${checkId} is no longer kept.`);
    }
    const sameTexts = and(
      itsText(ctx),
      eq(trafficTexts.answer, report.answer ?? ""),
      sql`${trafficTexts.query} is not distinct from ${report.query}`,
    );
    const alike = or(report.itself, exists(tx.select({ one: sql`1` }).from(trafficTexts).where(sameTexts)));
    await tx
      .update(falseBlocks)
      .set({ settledAt: now })
      .where(and(reportsOn(ctx, id), isNull(falseBlocks.settledAt), alike));
    return { reviewReason: await remainingReason(tx, correction) };
  });
}

async function reportOf(ctx: Context, db: Sql, id: string, checkId: string) {
  const check = parseCheckId(checkId);
  const itself: SQL | undefined = check
    ? and(eq(falseBlocks.checkedAt, check.checkedAt), eq(falseBlocks.requestId, check.requestId))
    : sql`false`;
  const [report] = await db
    .select({
      answer: trafficTexts.answer,
      query: trafficTexts.query,
      subject: sql<string | null>`coalesce(${trafficTexts.subject}, ${falseBlocks.subject})`,
    })
    .from(falseBlocks)
    .leftJoin(trafficTexts, itsText(ctx))
    .where(and(reportsOn(ctx, id), itself));
  if (!report) throw new Refusal("not_found", `${checkId} has not been reported as a false block of ${id}.`);
  return { ...report, itself };
}

/**
 * Once no report is open, a correction is up for review only if it was before the first. Reports from before it was
 * last taken off the list have been dealt with.
 */
async function remainingReason(
  tx: Sql,
  { correctionId, reviewReason }: Correction,
): Promise<Correction["reviewReason"]> {
  if (reviewReason !== "false_block") return reviewReason;
  const { targetId, eventId, occurredAt, before, after } = auditEvents;
  const lastWithFlagIn = async (state: typeof before | typeof after) => {
    const [event] = await tx
      .select({ occurredAt, earlierReason: sql<Correction["reviewReason"]>`${before}->>'reviewReason'` })
      .from(auditEvents)
      .where(and(eq(targetId, correctionId), sql`${state}->>'reviewReason' = 'false_block'`))
      .orderBy(desc(eventId))
      .limit(1);
    return event;
  };
  const lowered = await lastWithFlagIn(before);
  const open = and(
    eq(falseBlocks.correctionId, correctionId),
    isNull(falseBlocks.settledAt),
    lowered && gte(falseBlocks.reportedAt, lowered.occurredAt),
  );
  if ((await tx.$count(falseBlocks, open)) > 0) return reviewReason;
  return (await lastWithFlagIn(after))?.earlierReason ?? null;
}
