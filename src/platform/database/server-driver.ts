import postgres from "postgres";
import type { Driver, Statement } from "./driver.ts";

const LOOKUP_CONNECTIONS = 2;
const LOOKUP_TIMEOUT_SECONDS = 3;
/** A backstop for a server that goes silent mid-request. A migration or a wait for an import's lock can take minutes. */
const QUERY_TIMEOUT_SECONDS = 900;

/** These make results and parameters read as they do on the embedded store. */
const types = {
  bigint: { to: 20, from: [20], serialize: String, parse: Number },
  // drizzle has already turned JSON parameters into text.
  json: { to: 114, from: [114, 3802], serialize: String, parse: JSON.parse },
};

export function connectToServer(url: string, connections: number): Driver {
  const options = {
    types,
    connect_timeout: 3,
    // The default grows to 20 s, which would keep requests waiting, and then failing, after the server is back.
    backoff: () => 0.1,
    onnotice: () => {},
    connection: { application_name: "errata" },
  };
  const pool = postgres(url, { ...options, max: connections, queue_timeout: 30, query_timeout: QUERY_TIMEOUT_SECONDS });
  const lookups = postgres(url, {
    ...options,
    max: LOOKUP_CONNECTIONS,
    query_timeout: LOOKUP_TIMEOUT_SECONDS,
    cancel_timeout: 1,
  });

  const batch = async (sql: typeof pool, setup: Statement, statement: Statement, prepare: boolean) => {
    const [, rows] = await sql.batch([send(sql, setup, true), send(sql, statement, prepare)]);
    return rows;
  };

  return {
    query: (setup, statement) => batch(pool, setup, statement, false),
    lookup: (setup, statement) => batch(lookups, setup, statement, true),
    async transaction(work) {
      // Wrapped, because `begin` would await the members of an array that it is handed.
      const { result } = await pool.begin(async (tx) => ({ result: await work((statement) => send(tx, statement)) }));
      return result;
    },
    listen: async (channel, notify) => (await pool.listen(channel, notify)).unlisten,
    async close() {
      await Promise.all([pool.end({ timeout: 5 }), lookups.end({ timeout: 5 })]);
    },
  };
}

function send(sql: Pick<postgres.Sql, "unsafe">, { text, params, rowMode }: Statement, prepare = false) {
  const query = sql.unsafe(text, params as postgres.ParameterOrJSON<never>[], { prepare });
  // `values` switches the query in place; the type that it returns is not one that `batch` accepts.
  if (rowMode === "array") query.values();
  return query;
}
