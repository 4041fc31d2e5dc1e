import { Refusal } from "../../platform/errors.ts";
import type { Context } from "../context.ts";

/** A `catch` handler for work that can go on without a model that is down, capped or talking nonsense. */
export function withoutModel({ log }: Context, purpose: string): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof Refusal)) throw error;
    // The refusals of a model call quote no key and no prompt.
    log.warn({ purpose, reason: error.message }, "answered without the model");
    return undefined;
  };
}
