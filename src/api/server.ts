import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, Server as Listener } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { prepareDefaultTenant } from "../core/tenants/default-tenant.ts";
import type { Runtime } from "../flows/runtime.ts";
import { SetupError } from "../platform/errors.ts";
import { createApp } from "./http/app.ts";
import { observed } from "./http/observe.ts";

/** Requests still open after this long are cut off, so that the rest of shutdown fits a 30 s grace period. */
const DRAIN_MS = 20_000;
/** Longer than a load balancer's usual 60 s, so that it never reuses a connection just as we close it. */
const KEEP_ALIVE_MS = 65_000;

export interface Server {
  url: string;
  /** Stops listening, and resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

/** At shutdown, an idle connection stays open for `lingerMs`, since a request may already be on its way down it. */
export async function listen(runtime: Runtime, lingerMs = 0): Promise<Server> {
  const { host, port, apiKey } = runtime.config;
  await prepareDefaultTenant(runtime.database, apiKey);

  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    getRequestListener(observed(createApp(runtime), runtime)),
  );
  await once(server.listen(port, host), "listening").catch((error: Error) => {
    throw new SetupError(`Cannot listen on ${host}:${port} (check HOST and PORT): ${error.message}`);
  });

  const reachableHost = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${reachableHost}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.prependListener("request", (_, response) => response.setHeader("connection", "close"));
      const lingersUntil = performance.now() + lingerMs;
      const sweep = setInterval(() => performance.now() >= lingersUntil && server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      // An HTTP server's own `close` would end the idle connections at once.
      await once(Listener.prototype.close.call(server), "close");
      // This stops its timers.
      server.close();
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
