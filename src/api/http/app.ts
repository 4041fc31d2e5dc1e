import { Hono } from "hono";
import { cors } from "hono/cors";
import type { Runtime } from "../../flows/runtime.ts";
import { Gate } from "../gate.ts";
import { RESPONSE_HEADERS } from "../gateway/headers.ts";
import { mountMcp } from "../mcp/route.ts";
import { mountConsole } from "./console.ts";
import { mountDocs } from "./docs.ts";
import type { HttpEnv } from "./exchange.ts";
import { asRefusal, errorReply } from "./reply.ts";
import { mountOperations } from "./rest.ts";
import { mountService } from "./service.ts";
import { refuseUnrouted } from "./unrouted.ts";

export function createApp(runtime: Runtime): Hono<HttpEnv> {
  const app = new Hono<HttpEnv>({ strict: false });
  const origins = runtime.config.corsOrigins;

  if (origins) {
    const origin = origins.includes("*") ? "*" : origins;
    app.use(cors({ origin, exposeHeaders: ["retry-after", "x-request-id", ...RESPONSE_HEADERS], maxAge: 3600 }));
  }
  app.options("*", (c) => c.body(null, 204));

  mountService(app, runtime);
  mountDocs(app);
  mountConsole(app);
  const gate = new Gate(runtime);
  mountOperations(app, runtime, gate);
  mountMcp(app, runtime, gate);

  app.notFound(refuseUnrouted());
  app.onError((error, c) => errorReply(c, asRefusal(error, runtime.log, c.env.requestId)));
  return app;
}
