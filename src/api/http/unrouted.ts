import type { NotFoundHandler } from "hono";
import { TrieRouter } from "hono/router/trie-router";
import { Refusal } from "../../platform/errors.ts";
import { OPERATIONS } from "../catalogue.ts";
import type { HttpEnv } from "./exchange.ts";
import { errorReply } from "./reply.ts";
import { pathsOf } from "./rest.ts";

/** Answers a request that no route took, and tells a wrong method from a wrong path. */
export function refuseUnrouted(): NotFoundHandler<HttpEnv> {
  const routes = new TrieRouter<{ path: string; method: string }>();
  for (const operation of OPERATIONS) {
    for (const path of pathsOf(operation)) routes.add("ALL", path, { path, method: operation.method.toUpperCase() });
  }
  return (c) => {
    const matching = routes.match("ALL", c.req.path)[0].map(([route]) => route);
    const path = matching[0]?.path;
    if (!path) return errorReply(c, new Refusal("not_found", "There is no such route. /docs lists them."));
    const methods = matching.filter((route) => route.path === path).map(({ method }) => method);
    c.env.outgoing.setHeader("allow", methods.join(", "));
    return errorReply(
      c,
      new Refusal("method_not_allowed", `${path} takes ${methods.join(" or ")}, not ${c.req.method}.`),
    );
  };
}
