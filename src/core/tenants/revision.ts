import { sql } from "drizzle-orm";
import { tenants } from "../../../drizzle/schema/tenancy.ts";
import type { Sql } from "../../platform/database/database.ts";
import { Refusal } from "../../platform/errors.ts";
import type { Tenant } from "./tenant.ts";

/**
 * Tells every replica that the tenant's corrections or settings have changed. The row stays locked until the
 * transaction ends, so a tenant's changes commit one at a time, in the order of their revisions.
 *
 * A revision is the time in microseconds, not a count, so that a restored backup never uses one a second time.
 */
export async function raiseRevision(tx: Sql): Promise<Tenant> {
  const microseconds = sql`(extract(epoch from clock_timestamp()) * 1e6)::bigint`;
  const [tenant] = await tx
    .update(tenants)
    .set({ revision: sql`greatest(${tenants.revision} + 1, ${microseconds})` })
    .returning();
  if (!tenant) throw new Refusal("unauthorized", "The tenant has been deleted.");
  return tenant;
}
