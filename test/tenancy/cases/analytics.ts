import { onServer } from "../../support/errata.ts";
import { after, storeCorrection, suggestedId } from "../seeds.ts";

const afterTraffic = after(async (owner) => {
  const { api, domain, secret, newName } = owner;
  await api.put("/v1/sources", { ref: `${secret}/${newName()}`, content: secret, domains: [domain] });
  await api.post(`/v1/corrections/${(await suggestedId(owner)).id}/approve`, {});
  const { wrongPattern } = await storeCorrection(owner);
  await api.post("/v1/context", { query: `unanswered${secret}`, domain });
  await api.post("/v1/check", { answer: wrongPattern, domain });
});

const figures = { role: "agent", request: afterTraffic };
const tenantId = async ({ errata }) => ({ id: (await errata.tenant()).tenantId });

async function login(owner) {
  const { id } = await tenantId(owner);
  const granted = onServer && (await owner.errata.operator.post(`/v1/tenants/${id}/analytics-logins`, {}));
  return { id, login: granted ? granted.login : "none" };
}

const useModel = ({ errata, api, secret, newName }) =>
  errata.sql(
    `insert into model_usage (tenant_id, day, owner, model, purpose, calls, input_tokens, output_tokens)
     values ($1, current_date, 'tenant', $2, 'chat', 1, 10, 10)`,
    api.tenantId,
    `${secret}-${newName()}`,
  );

export default {
  "GET /analytics/trend": figures,
  "GET /analytics/outcomes": figures,
  "GET /analytics/daily-totals": figures,
  "GET /analytics/daily-corrections": figures,
  "GET /analytics/corrections": figures,
  "GET /analytics/unused-corrections": figures,
  "GET /analytics/misses": figures,
  "GET /analytics/approvals": figures,
  "GET /analytics/source-health": figures,
  "GET /analytics/model-tokens": { role: "agent", request: after(useModel), wholeTenant: true },
  "POST /tenants/:id/analytics-logins": { role: "operator", request: tenantId, status: onServer ? 201 : 409 },
  "GET /tenants/:id/analytics-logins": { role: "operator", request: tenantId },
  "DELETE /tenants/:id/analytics-logins/:login": { role: "operator", request: login, status: onServer ? 200 : 404 },
};
