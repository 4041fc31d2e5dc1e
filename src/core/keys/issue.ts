import { apiKeys } from "../../../drizzle/schema/tenancy.ts";
import type { Sql } from "../../platform/database/database.ts";
import { randomId, sha256 } from "../../platform/digest.ts";
import { recordAudit } from "../audit/record.ts";
import type { Caller } from "../context.ts";
import { scopeToWrite } from "../domain-scope.ts";
import { type IssuedKey, type KeyRecord, type NewKey, randomApiKey } from "./key.ts";

export const ADMIN_KEY: NewKey = { app: "admin", role: "admin" };

/** Makes a key that reaches no further than its maker's. */
export async function issueKey(
  tx: Sql,
  caller: Caller,
  wanted: NewKey,
  { keyId = randomId("key"), apiKey = randomApiKey() } = {},
): Promise<IssuedKey> {
  const key: KeyRecord = {
    keyId,
    app: wanted.app,
    role: wanted.role,
    domains: scopeToWrite(caller, wanted.domains ?? undefined),
    rateLimitPerMinute: wanted.rateLimitPerMinute ?? null,
    createdAt: new Date().toISOString(),
    expiresAt: wanted.expiresAt ?? null,
    revokedAt: null,
  };
  await tx.insert(apiKeys).values({ ...key, keyHash: sha256(apiKey) });
  await recordAudit(tx, caller, [{ targetType: "key", targetId: keyId, action: "created", after: key }]);
  return { ...key, apiKey };
}
