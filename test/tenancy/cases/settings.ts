import { after } from "../seeds.ts";

const changes = ({ api, secret, newName }) => ({ gatewayModels: [secret], oracles: { [newName()]: api.url } });

const useModel = ({ errata, api, secret, newName }) =>
  errata.sql(
    `insert into model_usage (tenant_id, day, owner, model, purpose, calls, input_tokens, output_tokens)
     values ($1, current_date, 'tenant', $2, 'chat', 1, 10, 10)`,
    api.tenantId,
    `${secret}-${newName()}`,
  );

export default {
  "GET /settings": {
    role: "admin",
    request: after((owner) => owner.api.patch("/v1/settings", changes(owner))),
    wholeTenant: true,
  },
  "PATCH /settings": { role: "admin", request: changes, wholeTenant: true },
  "GET /usage": { role: "agent", request: after(useModel), wholeTenant: true },
};
