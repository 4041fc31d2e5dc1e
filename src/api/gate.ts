import { Authenticator, type Identity } from "../core/keys/authenticator.ts";
import { RateLimiter } from "../core/keys/rate-limiter.ts";
import { atLeast } from "../core/keys/roles.ts";
import type { Runtime } from "../flows/runtime.ts";
import { Refusal } from "../platform/errors.ts";
import type { Operation } from "./operation.ts";

/** What every request passes first: whose key it holds, whether that has budget left, and whether it may do this. */
export class Gate {
  readonly #authenticator: Authenticator;
  readonly #rateLimiter: RateLimiter;

  constructor({ database, config }: Runtime) {
    this.#authenticator = new Authenticator(database, config.operatorKey);
    this.#rateLimiter = new RateLimiter(database, config.rateLimitPerMinute);
  }

  async admitOperator(apiKey: string): Promise<void> {
    if ((await this.#authenticator.identify(apiKey)) === "operator") return;
    throw new Refusal("forbidden", "This needs the operator's key, which the server reads from ERRATA_OPERATOR_KEY.");
  }

  async admitTenant(apiKey: string, needed: Exclude<Operation["role"], "operator">): Promise<Identity> {
    const identity = await this.#authenticator.identify(apiKey);
    if (identity === "operator") {
      throw new Refusal("forbidden", "The operator's key only manages tenants. Use one of the tenant's keys.");
    }
    await this.#rateLimiter.admit(identity);
    if (atLeast(identity.key.role, needed)) return identity;
    throw new Refusal("forbidden", `This needs the ${needed} role, and the key has the ${identity.key.role} role.`);
  }
}
