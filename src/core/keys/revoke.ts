import { and, eq } from "drizzle-orm";
import { apiKeys } from "../../../drizzle/schema/tenancy.ts";
import type { Sql } from "../../platform/database/database.ts";
import { Refusal } from "../../platform/errors.ts";
import { difference, recordAudit } from "../audit/record.ts";
import type { Caller } from "../context.ts";
import { withinReach } from "../domain-scope.ts";

/** Every request looks its key up, so this holds from the next one, on every replica. */
export async function revokeKey(tx: Sql, caller: Caller, keyId: string): Promise<void> {
  const thisKey = eq(apiKeys.keyId, keyId);
  const [key] = await tx
    .select()
    .from(apiKeys)
    .where(and(thisKey, withinReach(apiKeys.domains, caller)))
    .for("update");
  if (!key) throw new Refusal("not_found", `There is no key ${keyId}.`);
  if (key.revokedAt) return;

  const revokedAt = new Date().toISOString();
  await tx.update(apiKeys).set({ revokedAt }).where(thisKey);
  await recordAudit(tx, caller, [
    { targetType: "key", targetId: keyId, action: "revoked", ...difference(key, { ...key, revokedAt }) },
  ]);
}
