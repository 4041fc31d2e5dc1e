import { apiKeys } from "../../../drizzle/schema/tenancy.ts";
import type { Sql } from "../../platform/database/database.ts";
import { randomId, sha256 } from "../../platform/digest.ts";
import { Refusal } from "../../platform/errors.ts";
import { recordAudit } from "../audit/record.ts";
import type { Caller } from "../context.ts";
import { reaches } from "../domains.ts";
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
    domains: wanted.domains ? [...new Set(wanted.domains)] : (caller.domains?.slice() ?? null),
    rateLimitPerMinute: wanted.rateLimitPerMinute ?? null,
    createdAt: new Date().toISOString(),
    expiresAt: wanted.expiresAt ?? null,
    revokedAt: null,
  };
  const beyond = key.domains?.find((domain) => !reaches(caller, domain));
  if (beyond) throw new Refusal("forbidden", `domains: this key cannot grant "${beyond}", which it does not hold.`);

  await tx.insert(apiKeys).values({ ...key, keyHash: sha256(apiKey) });
  await recordAudit(tx, caller, [{ targetType: "key", targetId: keyId, action: "created", after: key }]);
  return { ...key, apiKey };
}
