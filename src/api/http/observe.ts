import { randomUUID } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import type { Runtime } from "../../flows/runtime.ts";
import type { HttpEnv } from "./exchange.ts";

/** Gives each request an id, a log line and a timing. Paths and query strings can hold users' text, so neither is logged. */
export function observe({ log, metrics }: Runtime): MiddlewareHandler<HttpEnv> {
  return async (c, next) => {
    const requestId = randomUUID();
    const startedAt = performance.now();
    c.set("requestId", requestId);
    c.set("startedAt", startedAt);
    c.env.outgoing.setHeader("x-request-id", requestId);

    await next();

    const operation = c.get("operation");
    if (!operation) return;
    const { status } = c.res;
    const ms = performance.now() - startedAt;
    const key = c.get("identity")?.key;
    metrics.requestSeconds.observe({ operation, status }, ms / 1000);
    log.info(
      { requestId, operation, status, ms: Math.round(ms * 10) / 10, tenantId: key?.tenantId, keyId: key?.keyId },
      "request",
    );
  };
}
