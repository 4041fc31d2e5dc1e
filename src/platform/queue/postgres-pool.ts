import { EventEmitter } from "node:events";
import { type PgPool, type PgPoolClient, type PgQueryable, runMigrations } from "bullmq";
import type { Driver, Run, Statement } from "../database/driver.ts";

const IN_BULLMQ_SCHEMA: Statement = {
  text: "select set_config('search_path', 'bullmq', true)",
  params: [],
  rowMode: "array",
};

function queryable(run: Run): PgQueryable {
  return {
    async query<Row>(text: string, params: readonly unknown[] = []) {
      const values = params.map((value) => value ?? null);
      return { rows: (await run({ text, params: values, rowMode: "object" })) as Row[] };
    },
  };
}

export function migrateQueue(driver: Driver): Promise<unknown> {
  // BullMQ opens and ends a transaction of its own, which ours replaces.
  return driver.transaction((run) =>
    runMigrations(
      queryable(async (statement) => (/^(BEGIN|COMMIT|ROLLBACK)$/.test(statement.text) ? [] : run(statement))),
    ),
  );
}

/** Our driver in the shape of a `pg` pool, which BullMQ's Postgres backend expects. */
export function asPool(driver: Driver): PgPool {
  const { query } = queryable((statement) => driver.query(IN_BULLMQ_SCHEMA, statement));

  async function connect(): Promise<PgPoolClient> {
    const client = new EventEmitter();
    const subscriptions: (() => Promise<void>)[] = [];
    return Object.assign(client, {
      async query<Row>(text: string, params?: readonly unknown[]) {
        const channel = /^LISTEN (\w+)/im.exec(text)?.[1];
        if (!channel) return query<Row>(text, params);
        subscriptions.push(
          await driver.listen(channel, (payload) => client.emit("notification", { channel, payload })),
        );
        return { rows: [] };
      },
      release() {
        // The connection may be gone, which ends a subscription just as well.
        for (const unsubscribe of subscriptions) unsubscribe().catch(() => {});
      },
    });
  }

  return Object.assign(new EventEmitter(), { query, connect, end: async () => {} });
}
