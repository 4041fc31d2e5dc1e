import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { outcomes } from "../../../drizzle/schema/outcomes.ts";
import { tenants } from "../../../drizzle/schema/tenancy.ts";
import type { Database, Sql } from "../../platform/database/database.ts";
import { Refusal } from "../../platform/errors.ts";
import { difference, recordAudit } from "../audit/record.ts";
import { OPERATOR } from "../context.ts";
import { ADMIN_KEY, issueKey } from "../keys/issue.ts";
import type { IssuedKey } from "../keys/key.ts";
import { type Page, type PageRequest, readPage } from "../paging.ts";
import { DEFAULT_TENANT_ID, type newTenant, type TenantRecord, type tenantChanges, toTenantRecord } from "./tenant.ts";

/** Makes a tenant and its first admin key. */
export function createTenant(
  database: Database,
  wanted: z.output<typeof newTenant>,
): Promise<TenantRecord & Pick<IssuedKey, "keyId" | "apiKey">> {
  const tenantId = randomUUID();
  return database.forOperator(tenantId).transaction(async (tx) => {
    await tx.insert(tenants).values(wanted);
    const tenant = await lockTenant(tx, tenantId);
    await recordAudit(tx, OPERATOR, [{ targetType: "tenant", targetId: tenantId, action: "created", after: tenant }]);
    const { keyId, apiKey } = await issueKey(tx, OPERATOR, ADMIN_KEY);
    return { ...tenant, keyId, apiKey };
  });
}

export function listTenants(database: Database, page: PageRequest): Promise<Page<TenantRecord>> {
  return readPage<TenantRecord>(
    page,
    { time: tenants.createdAt, id: tenants.tenantId, positionOf: (tenant) => [tenant.createdAt, tenant.tenantId] },
    async ({ after, orderBy, limit }) =>
      (await database.system.select().from(tenants).where(after).orderBy(orderBy).limit(limit)).map(toTenantRecord),
  );
}

export function updateTenant(
  database: Database,
  tenantId: string,
  changes: z.output<typeof tenantChanges>,
): Promise<TenantRecord> {
  return withTenant(database, tenantId, async (tx, tenant) => {
    if (Object.keys(changes).length === 0) return tenant;
    const updated = { ...tenant, ...changes };
    await tx.update(tenants).set(changes).where(eq(tenants.tenantId, tenantId));
    await recordAudit(tx, OPERATOR, [
      { targetType: "tenant", targetId: tenantId, action: "edited", ...difference(tenant, updated) },
    ]);
    return updated;
  });
}

/** For a tenant that has lost its own. */
export function issueAdminKey(database: Database, tenantId: string): Promise<IssuedKey> {
  return withTenant(database, tenantId, (tx) => issueKey(tx, OPERATOR, ADMIN_KEY));
}

/** Removes the tenant and all its rows, the audit trail included. */
export function deleteTenant(database: Database, tenantId: string): Promise<void> {
  return withTenant(database, tenantId, async (tx, tenant) => {
    if (tenant.tenantId === DEFAULT_TENANT_ID) {
      throw new Refusal("conflict", "The default tenant cannot be deleted. Suspend it instead.");
    }
    await tx.delete(tenants).where(eq(tenants.tenantId, tenantId));
    // The one table that the cascade does not reach.
    await tx.delete(outcomes).where(eq(outcomes.tenantId, tenantId));
  });
}

export async function withTenant<T>(
  database: Database,
  tenantId: string,
  work: (tx: Sql, tenant: TenantRecord) => Promise<T>,
): Promise<T> {
  if (!z.guid().safeParse(tenantId).success) throw noSuchTenant(tenantId);
  return database.forOperator(tenantId).transaction(async (tx) => work(tx, await lockTenant(tx, tenantId)));
}

export async function lockTenant(tx: Sql, tenantId: string): Promise<TenantRecord> {
  const [tenant] = await tx.select().from(tenants).where(eq(tenants.tenantId, tenantId)).for("no key update");
  if (!tenant) throw noSuchTenant(tenantId);
  return toTenantRecord(tenant);
}

function noSuchTenant(tenantId: string): Refusal {
  return new Refusal("not_found", `There is no tenant ${tenantId}.`);
}
