import { after } from "../seeds.ts";

const changes = ({ api, secret, newName }) => ({ gatewayModels: [secret], oracles: { [newName()]: api.url } });

export default {
  "GET /settings": {
    role: "admin",
    request: after((owner) => owner.api.patch("/v1/settings", changes(owner))),
    wholeTenant: true,
  },
  "PATCH /settings": { role: "admin", request: changes, wholeTenant: true },
};
