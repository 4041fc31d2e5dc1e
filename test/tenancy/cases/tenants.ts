const tenantId = async ({ errata }) => ({ id: (await errata.tenant()).tenantId });

export default {
  "POST /tenants": { role: "operator", request: ({ newName }) => ({ name: newName() }) },
  "GET /tenants": { role: "operator" },
  // The caller's own tenant, whose ceilings it would most like to raise.
  "PATCH /tenants/:id": { role: "operator", request: ({ api }) => ({ id: api.tenantId, maxCorrections: 1e6 }) },
  "POST /tenants/:id/keys": { role: "operator", request: tenantId },
  "DELETE /tenants/:id": { role: "operator", request: tenantId },
};
