import type { Database } from "../../platform/database/database.ts";
import { isForeignKeyViolation, isUnreachable } from "../../platform/database/failures.ts";
import type { Logger } from "../../platform/log.ts";
import type { Metrics } from "../../platform/metrics.ts";
import { Turns } from "../../platform/turns.ts";
import { type Outcome, writeOutcomes } from "./write.ts";

/** A crash loses at most this much, plus the write that is under way. */
const FLUSH_EVERY_MS = 500;
/** Past this the database is not keeping up, and dropping outcomes beats running out of memory. */
const MAX_BUFFERED = 200_000;

/** Keeps outcomes off the hot path: they gather here and are written in batches. */
export class OutcomeBuffer {
  readonly #database: Database;
  readonly #log: Logger;
  readonly #metrics: Metrics;
  readonly #byTenant = new Map<string, Outcome[]>();
  readonly #writes = new Turns();
  readonly #timer = setInterval(() => this.#tick(), FLUSH_EVERY_MS).unref();
  #size = 0;
  #round: Promise<void> | undefined;

  constructor(database: Database, log: Logger, metrics: Metrics) {
    this.#database = database;
    this.#log = log;
    this.#metrics = metrics;
  }

  add(tenantId: string, outcome: Outcome): void {
    if (this.#size >= MAX_BUFFERED) {
      this.#metrics.outcomesDropped.inc();
      return;
    }
    this.#size++;
    const waiting = this.#byTenant.get(tenantId);
    if (waiting) waiting.push(outcome);
    else this.#byTenant.set(tenantId, [outcome]);
  }

  /** Resolves once all that this process has recorded for the tenant is written, or has failed to be. */
  flush(tenantId: string): Promise<void> {
    return this.#writes.take(tenantId, () => this.#write(tenantId));
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#round;
    await this.#flushAll();
  }

  #tick(): void {
    this.#round ??= this.#flushAll().finally(() => {
      this.#round = undefined;
    });
  }

  async #flushAll(): Promise<void> {
    for (const tenantId of [...this.#byTenant.keys()]) await this.flush(tenantId);
  }

  async #write(tenantId: string): Promise<void> {
    const batch = this.#byTenant.get(tenantId);
    if (!batch) return;
    this.#byTenant.delete(tenantId);
    this.#size -= batch.length;
    try {
      await this.#database.forTenant(tenantId).transaction((tx) => writeOutcomes(tx, batch));
      for (const { kind } of batch) this.#metrics.outcomes.inc({ kind });
    } catch (error) {
      // The tenant has been deleted since.
      if (isForeignKeyViolation(error)) return;
      this.#log.warn({ error, tenantId, outcomes: batch.length }, "outcomes were not written");
      if (isUnreachable(error)) for (const outcome of batch) this.add(tenantId, outcome);
      else this.#metrics.outcomesDropped.inc(batch.length);
    }
  }
}
