import { lte, min, sql } from "drizzle-orm";
import { erasedSubjects } from "../../drizzle/schema/erasures.ts";
import { transfers } from "../../drizzle/schema/transfers.ts";
import type { Context } from "../core/context.ts";
import { scheduleOnce } from "../core/jobs/outbox.ts";

/** Deletes what erasures and transfers keep only for a while, and comes back for the rest. */
export async function dropLeftovers({ db }: Context): Promise<void> {
  for (const table of [erasedSubjects, transfers]) {
    await db.delete(table).where(lte(table.expiresAt, sql`now()`));
    const [next] = await db.select({ expiresAt: min(table.expiresAt) }).from(table);
    if (next?.expiresAt) await scheduleOnce(db, "drop-leftovers", next.expiresAt);
  }
}
