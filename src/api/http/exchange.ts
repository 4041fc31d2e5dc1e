import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Identity } from "../../core/keys/authenticator.ts";

export interface HttpEnv {
  Bindings: HttpBindings & {
    requestId: string;
    startedAt: number;
    /** For the log and the metrics. Unset on a path that no operation has. */
    operation: string | undefined;
    identity: Identity | undefined;
  };
}

/** One HTTP request and its reply. */
export type Exchange = Context<HttpEnv>;
