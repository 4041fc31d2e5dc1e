import { eq } from "drizzle-orm";
import { z } from "zod";
import { erasures } from "../../../drizzle/schema/erasures.ts";
import type { Sql } from "../../platform/database/database.ts";
import { randomId } from "../../platform/digest.ts";
import { Refusal } from "../../platform/errors.ts";
import { recordAudit } from "../audit/record.ts";
import type { Caller, Context } from "../context.ts";
import { requireEveryDomain } from "../domains.ts";
import { type Page, type PageRequest, readPage } from "../paging.ts";

export const receipt = z
  .object({
    erasureId: z.string(),
    erasedAt: z.iso.datetime(),
    rows: z.record(z.string(), z.int().min(0)).describe("How many rows were deleted or blanked, by table."),
    keptCorrectionIds: z
      .array(z.string())
      .describe("Their corrections that stay, without their name and details. The wrong and right texts stay too."),
  })
  .meta({ id: "Erasure" });

export type Receipt = z.infer<typeof receipt>;

/** Runs an erasure and keeps its receipt. Only meanwhile does the database let the audit trail be redacted. */
export async function withReceipt(
  tx: Sql,
  caller: Caller,
  erase: () => Promise<Pick<Receipt, "rows" | "keptCorrectionIds">>,
): Promise<Receipt> {
  const erasureId = randomId("era");
  await tx.insert(erasures).values({ erasureId });
  const done = await erase();
  const [stored] = await tx.update(erasures).set(done).where(eq(erasures.erasureId, erasureId)).returning();
  await recordAudit(tx, caller, [{ targetType: "erasure", targetId: erasureId, action: "created", after: done.rows }]);
  return receipt.parse(stored);
}

export async function getReceipt(ctx: Context, erasureId: string): Promise<Receipt> {
  requireEveryDomain(ctx.caller, "read erasures");
  const [stored] = await ctx.db.select().from(erasures).where(eq(erasures.erasureId, erasureId));
  if (!stored) throw new Refusal("not_found", `There is no erasure ${erasureId}.`);
  return receipt.parse(stored);
}

/** Newest first. */
export function listReceipts(ctx: Context, page: PageRequest): Promise<Page<Receipt>> {
  requireEveryDomain(ctx.caller, "read erasures");
  const { erasedAt: time, erasureId: id } = erasures;
  return readPage<Receipt>(
    page,
    { time, id, positionOf: (each) => [each.erasedAt, each.erasureId], newestFirst: true },
    async ({ after, orderBy, limit }) => {
      const rows = await ctx.db.select().from(erasures).where(after).orderBy(orderBy).limit(limit);
      return rows.map((row) => receipt.parse(row));
    },
  );
}
