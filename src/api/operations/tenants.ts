import { z } from "zod";
import { issuedKey } from "../../core/keys/key.ts";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import * as tenants from "../../core/tenants/manage.ts";
import { newTenant, tenantChanges, tenantRecord } from "../../core/tenants/tenant.ts";
import { givenId } from "../../platform/text.ts";
import { deleted, operatorOperation } from "../operation.ts";

const byId = z.object({ id: givenId });

export const createTenant = operatorOperation({
  summary: "Make a tenant and its first admin key",
  method: "post",
  path: "/tenants",
  input: newTenant,
  output: tenantRecord.extend(issuedKey.pick({ keyId: true, apiKey: true }).shape),
  status: 201,
  creates: true,
  handle: tenants.createTenant,
});

export const listTenants = operatorOperation({
  summary: "List tenants",
  method: "get",
  path: "/tenants",
  input: pageRequest,
  output: z.object({ tenants: z.array(tenantRecord), nextCursor }),
  async handle(database, page) {
    const { items, nextCursor } = await tenants.listTenants(database, page);
    return { tenants: items, nextCursor };
  },
});

export const updateTenant = operatorOperation({
  summary: "Rename or suspend a tenant, or set its ceilings",
  method: "patch",
  path: "/tenants/:id",
  input: tenantChanges.extend(byId.shape),
  output: tenantRecord,
  handle: (database, { id, ...changes }) => tenants.updateTenant(database, id, changes),
});

export const deleteTenant = operatorOperation({
  summary: "Delete a tenant and all its data",
  method: "delete",
  path: "/tenants/:id",
  input: byId,
  output: deleted,
  async handle(database, { id }) {
    await tenants.deleteTenant(database, id);
    return { deleted: id };
  },
});

export const createTenantKey = operatorOperation({
  summary: "Make a new admin key for a tenant that has lost its own",
  method: "post",
  path: "/tenants/:id/keys",
  input: byId,
  output: issuedKey,
  status: 201,
  creates: true,
  handle: (database, { id }) => tenants.issueAdminKey(database, id),
});
