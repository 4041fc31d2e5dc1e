import type { PGlite } from "@electric-sql/pglite";

const EVERY_MS = 10_000;

/** Postgres's own thresholds, with a higher floor, since every other query waits while this runs. */
const DUE = `
  select format(case when n_dead_tup > 1000 + 0.2 * n_live_tup then 'vacuum (analyze) %s' else 'analyze %s' end,
                relid::regclass) as statement
  from pg_stat_user_tables
  where n_dead_tup > 1000 + 0.2 * n_live_tup or n_mod_since_analyze > 1000 + 0.1 * n_live_tup`;

/** PGlite runs no autovacuum, without which tables only grow and the planner has no statistics. Returns how to stop. */
export function startAutovacuum(pglite: PGlite, onError: (error: unknown) => void): () => Promise<void> {
  let round: Promise<void> | undefined;
  const tidy = async () => {
    const { rows } = await pglite.query<{ statement: string }>(DUE);
    for (const { statement } of rows) await pglite.exec(statement);
  };
  const timer = setInterval(() => {
    round ??= tidy()
      .catch(onError)
      .finally(() => {
        round = undefined;
      });
  }, EVERY_MS).unref();
  return async () => {
    clearInterval(timer);
    await round;
  };
}
