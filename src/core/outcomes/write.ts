import { sql } from "drizzle-orm";
import { correctionOutcomes, dailyOutcomes, outcomes } from "../../../drizzle/schema/outcomes.ts";
import { insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";

export type Outcome = Omit<typeof outcomes.$inferSelect, "tenantId">;

/** Stores outcomes and adds them to the rollups that reports read, so that the two always agree. */
export async function writeOutcomes(tx: Sql, written: readonly Outcome[]): Promise<void> {
  for (const month of new Set(written.map((outcome) => outcome.occurredAt.slice(0, 7)))) {
    await tx.execute(sql`select ensure_outcome_partition(${`${month}-01T00:00:00Z`}::timestamptz)`);
  }
  await insertMany(tx, outcomes, written);

  const days = new Map<string, typeof dailyOutcomes.$inferInsert>();
  const corrections = new Map<string, typeof correctionOutcomes.$inferInsert>();
  for (const { occurredAt, app, domain, kind, rank, correctionId } of written) {
    const day = occurredAt.slice(0, 10);
    const daily = entry(days, `${day}\0${app}\0${domain}\0${kind}`, {
      day,
      app,
      domain,
      kind,
      outcomes: 0,
      requests: 0,
    });
    daily.outcomes++;
    if (rank === 0) daily.requests++;
    if (correctionId && (kind === "serve" || kind === "block")) {
      const total = entry(corrections, `${correctionId}\0${app}\0${domain}`, {
        correctionId,
        app,
        domain,
        serves: 0,
        blocks: 0,
      });
      total[kind === "serve" ? "serves" : "blocks"]++;
    }
  }
  await insertMany(
    tx,
    dailyOutcomes,
    inLockOrder(days),
    sql`on conflict on constraint daily_outcomes_pk do update
        set outcomes = daily_outcomes.outcomes + excluded.outcomes,
            requests = daily_outcomes.requests + excluded.requests`,
  );
  await insertMany(
    tx,
    correctionOutcomes,
    inLockOrder(corrections),
    sql`on conflict on constraint correction_outcomes_pk do update
        set serves = correction_outcomes.serves + excluded.serves,
            blocks = correction_outcomes.blocks + excluded.blocks`,
  );
}

function entry<Row>(rows: Map<string, Row>, key: string, empty: Row): Row {
  if (!rows.has(key)) rows.set(key, empty);
  return rows.get(key) ?? empty;
}

/** Replicas that update rows in one order cannot deadlock. */
function inLockOrder<Row>(rows: Map<string, Row>): Row[] {
  return [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
}
