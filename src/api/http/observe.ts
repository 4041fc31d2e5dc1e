import { randomUUID } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { Hono } from "hono";
import type { Runtime } from "../../flows/runtime.ts";
import type { HttpEnv } from "./exchange.ts";

/**
 * Gives each request an id, a log line and a timing. Paths and query strings can hold users' text, so neither is logged.
 * It is not middleware, because Hono is quicker on a route that has none.
 */
export function observed(app: Hono<HttpEnv>, { log, metrics }: Runtime) {
  return async (request: Request, bindings: unknown): Promise<Response> => {
    const { incoming, outgoing } = bindings as HttpBindings;
    const requestId = randomUUID();
    const startedAt = performance.now();
    const env: HttpEnv["Bindings"] = {
      incoming,
      outgoing,
      requestId,
      startedAt,
      operation: undefined,
      identity: undefined,
    };
    outgoing.setHeader("x-request-id", requestId);

    const response = await app.fetch(request, env);

    const { operation } = env;
    if (!operation) return response;
    const { status } = response;
    const ms = performance.now() - startedAt;
    const key = env.identity?.key;
    metrics.requestSeconds.observe({ operation, status }, ms / 1000);
    log.info(
      { requestId, operation, status, ms: Math.round(ms * 10) / 10, tenantId: key?.tenantId, keyId: key?.keyId },
      "request",
    );
    return response;
  };
}
