import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { rateWindows } from "../../../drizzle/schema/tenancy.ts";
import type { Database } from "../../platform/database/database.ts";
import { Refusal } from "../../platform/errors.ts";
import type { Identity } from "./authenticator.ts";

/** A process leases this much of a minute's budget at a time, so that at most this much sits unused on each. */
const LEASE_SHARE = 0.01;

interface Lease {
  limit: number;
  left: number;
  endsAt: number;
  /** The window has nothing more to lease. */
  last: boolean;
  renewal?: Promise<void>;
}

/** Counts requests in one-minute windows that all replicas share, without a round trip for each request. */
export class RateLimiter {
  readonly #database: Database;
  readonly #defaultLimit: number;
  readonly #leases = new LRUCache<string, Lease>({ max: 100_000 });

  constructor(database: Database, defaultLimit: number) {
    this.#database = database;
    this.#defaultLimit = defaultLimit;
  }

  /** The tenant's ceiling covers all its keys together, so that making more keys does not raise it. */
  async admit({ key, tenant }: Identity): Promise<void> {
    const keyLimit = key.rateLimitPerMinute ?? this.#defaultLimit;
    if (keyLimit > 0) await this.#take(tenant.tenantId, key.keyId, keyLimit);
    if (tenant.rateLimitPerMinute !== null) await this.#take(tenant.tenantId, "tenant", tenant.rateLimitPerMinute);
  }

  async #take(tenantId: string, bucket: string, limit: number): Promise<void> {
    const lease = this.#leaseFor(`${tenantId} ${bucket}`, limit);
    while (lease.left === 0 || lease.endsAt <= Date.now()) {
      const waitMs = lease.endsAt - Date.now();
      if (lease.last && waitMs > 0) {
        const holder = bucket === "tenant" ? "tenant" : "key";
        throw new Refusal("rate_limited", `This ${holder} is limited to ${limit} requests a minute.`, {
          retryAfterSeconds: Math.ceil(waitMs / 1000),
        });
      }
      lease.renewal ??= this.#renew(lease, tenantId, bucket).finally(() => {
        lease.renewal = undefined;
      });
      await lease.renewal;
    }
    lease.left--;
  }

  #leaseFor(name: string, limit: number): Lease {
    const held = this.#leases.get(name);
    if (held?.limit === limit) return held;
    const lease = { limit, left: 0, endsAt: 0, last: false };
    this.#leases.set(name, lease);
    return lease;
  }

  async #renew(lease: Lease, tenantId: string, bucket: string): Promise<void> {
    const size = Math.ceil(lease.limit * LEASE_SHARE);
    const open = sql`${rateWindows.endsAt} > now()`;
    const [window] = await this.#database
      .forTenant(tenantId)
      .db.insert(rateWindows)
      .values({ bucket, leased: size, endsAt: sql`now() + interval '1 minute'` })
      .onConflictDoUpdate({
        target: [rateWindows.tenantId, rateWindows.bucket],
        set: {
          leased: sql`excluded.leased + case when ${open} then ${rateWindows.leased} else 0 end`,
          endsAt: sql`case when ${open} then ${rateWindows.endsAt} else excluded.ends_at end`,
        },
      })
      .returning({
        leased: rateWindows.leased,
        // A duration, because the database's clock and ours may differ.
        remainingMs: sql<number>`(extract(epoch from ${rateWindows.endsAt} - now()) * 1000)::int`,
      });
    if (!window) throw new Error("The rate window was not returned.");
    lease.left = Math.max(0, Math.min(size, lease.limit - (window.leased - size)));
    lease.last = window.leased >= lease.limit;
    lease.endsAt = Date.now() + window.remainingMs;
  }
}
