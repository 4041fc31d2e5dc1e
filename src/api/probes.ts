import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import type { Runtime } from "../flows/runtime.ts";
import { SetupError } from "../platform/errors.ts";
import type { HttpEnv } from "./http/exchange.ts";
import { mountService } from "./http/service.ts";

/** `/health`, `/ready` and `/metrics` for a worker, which serves no API. */
export async function listenForProbes(runtime: Runtime, port: number): Promise<{ close(): Promise<void> }> {
  const app = new Hono<HttpEnv>().onError((_, c) => c.json({ status: "unavailable" }, 503));
  mountService(app, runtime);
  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(port, runtime.config.host), "listening").catch((error: Error) => {
    throw new SetupError(`ERRATA_WORKER_PORT: cannot listen on ${port}: ${error.message}`);
  });
  return { close: async () => void server.close().closeAllConnections() };
}
