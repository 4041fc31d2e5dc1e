import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, Server as Listener } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { prepareDefaultTenant } from "../core/tenants/default-tenant.ts";
import type { Runtime } from "../flows/runtime.ts";
import { SetupError } from "../platform/errors.ts";
import { createApp } from "./http/app.ts";
import { observed } from "./http/observe.ts";
import { refuseUnreadable } from "./http/unreadable.ts";

/** Requests still open after this long are cut off, so that the rest of shutdown fits a 30 s grace period. */
const DRAIN_MS = 20_000;
/** Longer than a load balancer's usual 60 s, so that it never reuses a connection just as we close it. */
const KEEP_ALIVE_MS = 65_000;
const SWEEP_MS = 20;
/** Node's limit on connections that wait to be accepted. */
const BACKLOG = 511;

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
  ).on("clientError", refuseUnreadable);
  await once(server.listen(port, host), "listening").catch((error: Error) => {
    throw new SetupError(`Cannot listen on ${host}:${port} (check HOST and PORT): ${error.message}`);
  });

  const reachableHost = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${reachableHost}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.prependListener("request", (_, response) => response.setHeader("connection", "close"));
      await acceptBacklog(server);
      // Counted in sweeps, since after a stall the clock has moved on, and what was sent meanwhile is still unread.
      let sweeps = 0;
      const sweep = setInterval(() => ++sweeps * SWEEP_MS > lingerMs && server.closeIdleConnections(), SWEEP_MS);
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

/** Closing a listener resets the connections that wait for it, and Node accepts only one in each turn. */
async function acceptBacklog(server: Listener): Promise<void> {
  let accepted = 0;
  server.on("connection", () => accepted++);
  await nextTurn();
  for (let seen = -1; seen < accepted && accepted < BACKLOG; await nextTurn()) seen = accepted;
}
