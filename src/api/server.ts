import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { prepareDefaultTenant } from "../core/tenants/default-tenant.ts";
import type { Runtime } from "../flows/runtime.ts";
import { SetupError } from "../platform/errors.ts";
import { createApp } from "./http/app.ts";

/** Requests still open after this long are cut off, so that the rest of shutdown fits a 30 s grace period. */
const DRAIN_MS = 20_000;
/** Longer than a load balancer's usual 60 s, so that it never reuses a connection just as we close it. */
const KEEP_ALIVE_MS = 65_000;

export interface Server {
  url: string;
  /** Stops listening, and resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

export async function listen(runtime: Runtime): Promise<Server> {
  const { host, port, apiKey } = runtime.config;
  await prepareDefaultTenant(runtime.database, apiKey);

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(createApp(runtime).fetch));
  await once(server.listen(port, host), "listening").catch((error: Error) => {
    throw new SetupError(`Cannot listen on ${host}:${port} (check HOST and PORT): ${error.message}`);
  });

  const reachableHost = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${reachableHost}:${(server.address() as AddressInfo).port}`,
    async close() {
      // `close` ends only the connections that are idle now. Those in use would stay open after their reply.
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await once(server.close(), "close");
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
