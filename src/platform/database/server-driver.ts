import postgres from "postgres";
import type { Driver, Statement } from "./driver.ts";

const LOOKUP_CONNECTIONS = 2;
const LOOKUP_TIMEOUT_SECONDS = 3;
/** A backstop for a server that goes silent mid-request. A migration or a wait for an import's lock can take minutes. */
const QUERY_TIMEOUT_SECONDS = 900;
/** A process whose host vanishes mid-transaction would otherwise hold its tenant's lock until TCP gave up, in hours. */
const END_IF_ABANDONED = "set local idle_in_transaction_session_timeout = '2min'";
/** The type of a quoted literal: Postgres works out what it is, and need not be asked first. */
const UNKNOWN_TYPE = 705;

const OPTIONS = {
  // These make results and parameters read as they do on the embedded store.
  types: {
    bigint: { to: 20, from: [20], serialize: String, parse: Number },
    // drizzle has already turned JSON parameters into text.
    json: { to: 114, from: [114, 3802], serialize: String, parse: JSON.parse },
  },
  connect_timeout: 3,
  // The default grows to 20 s, which would keep requests waiting, and then failing, after the server is back.
  backoff: () => 0.1,
  onnotice: () => {},
  connection: { application_name: "errata" },
};

/**
 * A pooler may hand our session to another client as each transaction ends. A prepared statement would stay behind,
 * and so could a pipelined setup, leaving its statement to run without its role and tenant.
 */
const THROUGH_POOLER = { prepare: false, max_pipeline: 1 };

export async function connectToServer(url: string, connections: number): Promise<Driver> {
  const pooled = await isPooler(url);
  const options = { ...OPTIONS, ...(pooled && THROUGH_POOLER) };
  const pool = postgres(url, { ...options, max: connections, queue_timeout: 30, query_timeout: QUERY_TIMEOUT_SECONDS });
  const lookups = postgres(url, {
    ...options,
    // Without pipelining, a connection carries one lookup at a time. A pooler's connections cost Postgres nothing.
    max: pooled ? connections : LOOKUP_CONNECTIONS,
    query_timeout: LOOKUP_TIMEOUT_SECONDS,
    cancel_timeout: 1,
  });

  function send(sql: Pick<postgres.Sql, "unsafe">, { text, params, rowMode }: Statement, isFrequent = false) {
    const spareRoundTrip = (value: unknown) => (typeof value === "string" ? pool.typed(value, UNKNOWN_TYPE) : value);
    const values = pooled && isFrequent ? params.map(spareRoundTrip) : params;
    const query = sql.unsafe(text, values as postgres.ParameterOrJSON<never>[], { prepare: isFrequent });
    // `values` switches the query in place; the type that it returns is not one that `batch` accepts.
    if (rowMode === "array") query.values();
    return query;
  }

  const batch = async (sql: typeof pool, setup: Statement, statement: Statement, isFrequent: boolean) => {
    const [, rows] = await sql.batch([send(sql, setup, true), send(sql, statement, isFrequent)]);
    return rows;
  };

  return {
    query: (setup, statement) => batch(pool, setup, statement, false),
    lookup: (setup, statement) => batch(lookups, setup, statement, true),
    async transaction(work) {
      // `begin` awaits the members of an array together, so the first costs no round trip of its own.
      const [, result] = await pool.begin((tx) => [
        tx.unsafe(END_IF_ABANDONED).execute(),
        work((statement) => send(tx, statement)),
      ]);
      return result as Awaited<ReturnType<typeof work>>;
    },
    async close() {
      await Promise.all([pool.end({ timeout: 5 }), lookups.end({ timeout: 5 })]);
    },
  };
}

/** A pooler greets its clients with a process id of its own making, since it will move them between processes. */
async function isPooler(url: string): Promise<boolean> {
  const probe = postgres(url, { ...OPTIONS, max: 1, query_timeout: 30 });
  try {
    const rows = await probe.unsafe("select pg_backend_pid() as pid");
    return rows[0]?.pid !== rows.state.pid;
  } finally {
    await probe.end({ timeout: 0 });
  }
}
