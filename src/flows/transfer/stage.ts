import { and, count, eq, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { transferPieces as pieces, transfers } from "../../../drizzle/schema/transfers.ts";
import type { Context } from "../../core/context.ts";
import { requireEveryDomain } from "../../core/domains.ts";
import { scheduleOnce } from "../../core/jobs/outbox.ts";
import { type Page, type PageRequest, readPage } from "../../core/paging.ts";
import type { Erased } from "../../core/subjects.ts";
import { deleteCounting } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { randomId } from "../../platform/digest.ts";
import { Refusal } from "../../platform/errors.ts";
import { inDays } from "../../platform/time.ts";

const PIECE_BYTES = 2 ** 20;
/** From its last part. The parts hold users' text, which no retention setting reaches. */
const KEPT_DAYS = 1;

export const transferRecord = z
  .object({
    transferId: z.string(),
    createdAt: z.iso.datetime(),
    expiresAt: z.iso.datetime().describe("When it is deleted, with any parts. What it has imported stays."),
    rows: z
      .record(z.string(), z.int())
      .nullable()
      .describe("How many it imported, by table. Null until it is applied."),
    warnings: z.array(z.string()).describe("What has to be set up again."),
  })
  .meta({ id: "Transfer" });

export type Transfer = z.infer<typeof transferRecord>;

export function requireWholeTenant({ caller }: Context): void {
  requireEveryDomain(caller, "export or import the whole tenant");
}

export function startTransfer(ctx: Context): Promise<Transfer> {
  requireWholeTenant(ctx);
  const expiresAt = inDays(KEPT_DAYS);
  return ctx.transaction(async (tx) => {
    const [started] = await tx
      .insert(transfers)
      .values({ transferId: randomId("tr"), expiresAt })
      .returning();
    await scheduleOnce(tx, "drop-leftovers", expiresAt);
    return transferRecord.parse(started);
  });
}

/** Stores a part of the file. Sending it again replaces it. */
export function savePart(ctx: Context, transferId: string, part: number, bytes: Uint8Array): Promise<void> {
  requireWholeTenant(ctx);
  if (bytes.length === 0) throw new Refusal("invalid_input", "body: must be a part of the file.");
  return ctx.transaction(async (tx) => {
    const { rows } = await lockTransfer(tx, transferId);
    if (rows) throw new Refusal("conflict", `${transferId} has been applied, so it takes no more parts.`);
    await tx
      .update(transfers)
      .set({ expiresAt: inDays(KEPT_DAYS) })
      .where(eq(transfers.transferId, transferId));
    await tx.delete(pieces).where(and(eq(pieces.transferId, transferId), eq(pieces.part, part)));
    for (let piece = 0; piece * PIECE_BYTES < bytes.length; piece++) {
      const encoded = Buffer.from(bytes.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES)).toString("base64");
      await tx.insert(pieces).values({ transferId, part, piece, bytes: sql`decode(${encoded}, 'base64')` });
    }
  });
}

/** The file that the parts make up. */
export async function* stagedBytes(tx: Sql, transferId: string): AsyncGenerator<Uint8Array> {
  const itsOwn = eq(pieces.transferId, transferId);
  const parts = await tx
    .select({ part: pieces.part, size: count() })
    .from(pieces)
    .where(itsOwn)
    .groupBy(pieces.part)
    .orderBy(pieces.part);
  const missing = parts.length === 0 ? 0 : parts.findIndex(({ part }, i) => part !== i + 1);
  if (missing >= 0) throw new Refusal("invalid_input", `Part ${missing + 1} of ${transferId} has not been sent.`);

  for (const { part, size } of parts) {
    for (let piece = 0; piece < size; piece++) {
      const [stored] = await tx
        .select({ encoded: sql<string>`encode(${pieces.bytes}, 'base64')` })
        .from(pieces)
        .where(and(itsOwn, eq(pieces.part, part), eq(pieces.piece, piece)));
      yield Buffer.from(stored?.encoded ?? "", "base64");
    }
  }
}

/** Keeps how it went, in place of its parts. */
export async function finishTransfer(tx: Sql, transfer: Transfer): Promise<Transfer> {
  const { transferId, rows, warnings } = transfer;
  await tx.delete(pieces).where(eq(pieces.transferId, transferId));
  await tx.update(transfers).set({ rows, warnings }).where(eq(transfers.transferId, transferId));
  return transfer;
}

export async function lockTransfer(tx: Sql, transferId: string): Promise<Transfer> {
  return found(await tx.select().from(transfers).where(eq(transfers.transferId, transferId)).for("update"), transferId);
}

export async function getTransfer(ctx: Context, transferId: string): Promise<Transfer> {
  requireWholeTenant(ctx);
  return found(await ctx.db.select().from(transfers).where(eq(transfers.transferId, transferId)), transferId);
}

export async function deleteTransfer(ctx: Context, transferId: string): Promise<void> {
  requireWholeTenant(ctx);
  found(await ctx.db.delete(transfers).where(eq(transfers.transferId, transferId)).returning(), transferId);
}

/** Oldest first. */
export function listTransfers(ctx: Context, page: PageRequest): Promise<Page<Transfer>> {
  requireWholeTenant(ctx);
  const { createdAt: time, transferId: id } = transfers;
  return readPage<Transfer>(
    page,
    { time, id, positionOf: (each) => [each.createdAt, each.transferId] },
    async ({ after, orderBy, limit }) => {
      const rows = await ctx.db.select().from(transfers).where(after).orderBy(orderBy).limit(limit);
      return rows.map((row) => transferRecord.parse(row));
    },
  );
}

/** For an erasure: a file that waits to be applied may hold anybody, and would bring them back. */
export async function dropStaged(tx: Sql): Promise<Erased> {
  return { transfers: await deleteCounting(tx, transfers, isNull(transfers.rows)) };
}

function found([stored]: object[], transferId: string): Transfer {
  if (!stored) throw new Refusal("not_found", `There is no transfer ${transferId}.`);
  return transferRecord.parse(stored);
}
