import type { Patience } from "../memory/corrections/check/judge-answer.ts";
import type { FullContext } from "./runtime.ts";

/** How long one request may wait for the check's models, over all the texts that it has judged. */
export class TimeBudget {
  /** A model should have read one of them, and did not. */
  degraded = false;
  readonly #urgency: Patience["urgency"];
  #leftMs: number;

  constructor({ config }: FullContext, urgency: Patience["urgency"] = "query", leastMs = 0) {
    this.#urgency = urgency;
    this.#leftMs = Math.max(leastMs, config.verifierTimeoutMs);
  }

  /** Only the time inside `judge` counts, so that a slow chat model does not use up the verifier's. */
  async spend<Judged extends { degraded: boolean }>(judge: (patience: Patience) => Promise<Judged>): Promise<Judged> {
    const ends = performance.now() + this.#leftMs;
    const signal = this.#leftMs > 0 ? AbortSignal.timeout(Math.ceil(this.#leftMs)) : AbortSignal.abort();
    const judged = await judge({ urgency: this.#urgency, signal });
    this.#leftMs = Math.min(this.#leftMs, ends - performance.now());
    this.degraded ||= judged.degraded;
    return judged;
  }
}
