import { after } from "../seeds.ts";

const newKey = ({ secret, domain }) => ({ app: secret, role: "agent", domains: [domain] });
const keyId = async (owner) => ({ keyId: (await owner.api.post("/v1/keys", newKey(owner))).keyId });

export default {
  "GET /me": { role: "customer" },
  "POST /keys": { role: "admin", request: newKey },
  "GET /keys": { role: "admin", request: after(keyId) },
  "DELETE /keys/:keyId": { role: "admin", request: keyId },
};
