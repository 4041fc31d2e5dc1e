import { sql } from "drizzle-orm";
import type { Hono } from "hono";
import type { Runtime } from "../../flows/runtime.ts";
import { VERSION } from "../../platform/package.ts";
import type { HttpEnv } from "./exchange.ts";

/** The routes that a load balancer and a monitor call, without a key. */
export function mountService(app: Hono<HttpEnv>, { database, metrics, config, localEmbedder }: Runtime): void {
  app.on("GET", ["/health", "/v1/health"], (c) => c.json({ status: "ok", version: VERSION }));

  app.get("/ready", async (c) => {
    await database.system.execute(sql`select 1`);
    // A remote model needs no loading, and a tenant's failed jobs tell of its faults.
    const { embedding } = config.models;
    const state = embedding === "local" ? localEmbedder.state : embedding === "off" ? "off" : "ready";
    return c.json({ status: "ready", embedding: state });
  });

  app.get("/metrics", async (c) =>
    c.body(await metrics.registry.metrics(), 200, { "content-type": metrics.registry.contentType }),
  );
}
