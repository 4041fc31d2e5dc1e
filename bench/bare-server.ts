import { serve } from "@hono/node-server";
import { Hono } from "hono";
import postgres from "postgres";

// The yardstick: no key, validation, log or row-level security, and one prepared select by primary key.
const sql = postgres(process.env.DATABASE_URL ?? "", { max: Number(process.env.CONNECTIONS) });

const app = new Hono().post("/row", async (c) => {
  const { id } = await c.req.json<{ id: number }>();
  const [row] = await sql`select id, wrong, correct from bare_rows where id = ${id}`;
  return c.json(row);
});

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => console.log(`http://127.0.0.1:${port}`));
