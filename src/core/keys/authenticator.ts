import { timingSafeEqual } from "node:crypto";
import DataLoader from "dataloader";
import { eq, sql } from "drizzle-orm";
import { apiKeys, tenants } from "../../../drizzle/schema/tenancy.ts";
import type { Database } from "../../platform/database/database.ts";
import { sha256 } from "../../platform/digest.ts";
import { Refusal } from "../../platform/errors.ts";
import type { Tenant } from "../tenants/tenant.ts";

export interface Identity {
  key: typeof apiKeys.$inferSelect;
  tenant: Tenant;
}

/** Finds out whose a key is. Nothing is cached: the one query also reads the tenant's current revision. */
export class Authenticator {
  readonly #operatorHash: Buffer | undefined;
  readonly #identities: DataLoader<string, Identity | undefined>;

  constructor(database: Database, operatorKey: string | undefined) {
    this.#operatorHash = operatorKey === undefined ? undefined : Buffer.from(sha256(operatorKey));
    const lookup = database.system
      .select({ key: apiKeys, tenant: tenants })
      .from(apiKeys)
      .innerJoin(tenants, eq(tenants.tenantId, apiKeys.tenantId))
      .where(sql`${apiKeys.keyHash} = any(string_to_array(${sql.placeholder("hashes")}, ','))`)
      .prepare("authenticate");

    // Requests read in one turn of the event loop share a query, which starts after they have all arrived.
    this.#identities = new DataLoader(
      async (hashes) => {
        const rows = await lookup.execute({ hashes: [...new Set(hashes)].join() });
        const byHash = new Map(rows.map((row) => [row.key.keyHash, row]));
        return hashes.map((hash) => byHash.get(hash));
      },
      { cache: false, batchScheduleFn: (dispatch) => setImmediate(dispatch) },
    );
  }

  async identify(apiKey: string): Promise<Identity | "operator"> {
    const hash = sha256(apiKey);
    if (this.#operatorHash && timingSafeEqual(this.#operatorHash, Buffer.from(hash))) return "operator";

    const identity = await this.#identities.load(hash);
    if (!identity) throw new Refusal("unauthorized", "The API key is not valid.");
    const { key, tenant } = identity;
    if (key.revokedAt) throw new Refusal("unauthorized", "The API key has been revoked.");
    if (key.expiresAt && Date.parse(key.expiresAt) <= Date.now()) {
      throw new Refusal("unauthorized", `The API key expired at ${key.expiresAt}.`);
    }
    if (tenant.suspended) throw new Refusal("tenant_suspended", "The operator has suspended this tenant.");
    return identity;
  }
}
