import { and, eq, isNull, like } from "drizzle-orm";
import { apiKeys, tenants } from "../../../drizzle/schema/tenancy.ts";
import type { Database } from "../../platform/database/database.ts";
import { randomId, sha256 } from "../../platform/digest.ts";
import { SYSTEM } from "../context.ts";
import { ADMIN_KEY, issueKey } from "../keys/issue.ts";
import { revokeKey } from "../keys/revoke.ts";
import { lockTenant } from "./manage.ts";
import { DEFAULT_TENANT_ID } from "./tenant.ts";

const ENVIRONMENT_KEY_PREFIX = "key_env";

/**
 * Makes sure that the default tenant exists and that `apiKey`, if set, administers it.
 * A new value revokes the one before; a key that was revoked stays so.
 */
export function prepareDefaultTenant(database: Database, apiKey: string | undefined): Promise<void> {
  return database.forOperator(DEFAULT_TENANT_ID).transaction(async (tx) => {
    await tx.insert(tenants).values({ name: "default" }).onConflictDoNothing();
    if (apiKey === undefined) return;

    const isKnown = async () => (await tx.$count(apiKeys, eq(apiKeys.keyHash, sha256(apiKey)))) > 0;
    // Asked first without the lock, so that a restart does not wait for another process's long import.
    if (await isKnown()) return;
    await lockTenant(tx, DEFAULT_TENANT_ID);
    if (await isKnown()) return;

    const fromEnvironment = like(apiKeys.keyId, `${ENVIRONMENT_KEY_PREFIX}%`);
    const earlier = await tx
      .select()
      .from(apiKeys)
      .where(and(eq(apiKeys.tenantId, DEFAULT_TENANT_ID), fromEnvironment, isNull(apiKeys.revokedAt)));
    for (const { keyId } of earlier) await revokeKey(tx, SYSTEM, keyId);
    await issueKey(tx, SYSTEM, ADMIN_KEY, { keyId: randomId(ENVIRONMENT_KEY_PREFIX), apiKey });
  });
}

/** Makes an admin key if the default tenant has never had a key. The caller must show it, as nobody else can. */
export function issueFirstKey(database: Database): Promise<string | undefined> {
  return database.forTenant(DEFAULT_TENANT_ID).transaction(async (tx) => {
    if ((await tx.$count(apiKeys)) > 0) return undefined;
    await lockTenant(tx, DEFAULT_TENANT_ID);
    if ((await tx.$count(apiKeys)) > 0) return undefined;
    return (await issueKey(tx, SYSTEM, ADMIN_KEY)).apiKey;
  });
}
