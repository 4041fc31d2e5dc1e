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

/**
 * Our driver in the shape of a `pg` pool, which BullMQ's Postgres backend expects. LISTEN needs a session, which a
 * pooler does not give, so it goes no further than here: `wake` stands in for Postgres's notification.
 */
export function asPool(driver: Driver): PgPool & { wake(queueName: string): void } {
  const { query } = queryable((statement) => driver.query(IN_BULLMQ_SCHEMA, statement));
  const channels = new Set<string>();
  const client: PgPoolClient & EventEmitter = Object.assign(new EventEmitter(), {
    async query<Row>(text: string, params?: readonly unknown[]) {
      const channel = /^LISTEN (\w+)/im.exec(text)?.[1];
      if (!channel) return query<Row>(text, params);
      channels.add(channel);
      return { rows: [] };
    },
    release() {},
  });

  return Object.assign(new EventEmitter(), {
    query,
    connect: async () => client,
    end: async () => {},
    wake(payload: string) {
      for (const channel of channels) client.emit("notification", { channel, payload });
    },
  });
}
