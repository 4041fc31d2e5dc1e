import { tenants } from "../../../drizzle/schema/tenancy.ts";
import type { Sql } from "../../platform/database/database.ts";

/** Call it before locking any of the tenant's rows. Deleting a tenant locks its own row first, and would deadlock. */
export async function holdOffDeletion(tx: Sql): Promise<void> {
  await tx.select({ tenantId: tenants.tenantId }).from(tenants).for("key share");
}
