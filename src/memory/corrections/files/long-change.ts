import { sql } from "drizzle-orm";
import { paced } from "../../../platform/pace.ts";
import type { CorrectionsContext } from "../context.ts";
import { type ChangeSet, changeCorrections } from "../lifecycle/change-set.ts";

/** Deciding needs no queries, and the database ends a transaction that stays silent for long as abandoned. */
const ROWS_BETWEEN_SIGNS_OF_LIFE = 5000;

const ROLL_BACK = new Error("rehearsal");

/** Like `changeCorrections`, but nothing is kept. */
export async function rehearse<T>(ctx: CorrectionsContext, work: (changes: ChangeSet) => Promise<T>): Promise<T> {
  let result: T | undefined;
  await changeCorrections(ctx, async (changes) => {
    result = await work(changes);
    // Saving is what meets the tenant's ceiling.
    await changes.save();
    throw ROLL_BACK;
  }).catch((error: unknown) => {
    if (error !== ROLL_BACK) throw error;
  });
  return result as T;
}

/** A file's rows, for a loop that decides on each within a transaction. */
export async function* keptAlive<Row>({ tx }: ChangeSet, rows: readonly Row[]): AsyncGenerator<Row> {
  for await (const [i, row] of paced(rows.entries())) {
    if ((i + 1) % ROWS_BETWEEN_SIGNS_OF_LIFE === 0) await tx.execute(sql`select 1`);
    yield row;
  }
}
