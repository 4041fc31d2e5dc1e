import { z } from "zod";
import type { tenants } from "../../../drizzle/schema/tenancy.ts";
import { requiredText } from "../../platform/text.ts";

export type Tenant = typeof tenants.$inferSelect;

/** The tenant that exists from the first start, and that `ERRATA_API_KEY` administers. */
export const DEFAULT_TENANT_ID = "00000000-0000-4000-8000-000000000000";

const ceilings = z.object({
  rateLimitPerMinute: z.int().min(1).max(1e9).nullable().describe("Over all the tenant's keys. Null: no ceiling."),
  maxCorrections: z.int().min(0).max(1e9).nullable().describe("Stored corrections that are not deprecated."),
  maxModelTokensPerDay: z.int().min(0).nullable().describe("Tokens of the operator's models per UTC day."),
});

const name = requiredText(200);

export const newTenant = z.strictObject({ name, ...ceilings.partial().shape });
export const tenantChanges = z.strictObject({ name, suspended: z.boolean(), ...ceilings.shape }).partial();

export const tenantRecord = z
  .object({
    tenantId: z.uuid(),
    name: z.string(),
    suspended: z.boolean(),
    ...ceilings.shape,
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Tenant" });

export type TenantRecord = z.infer<typeof tenantRecord>;

export function toTenantRecord({ revision, settings, ...record }: Tenant): TenantRecord {
  return record;
}
