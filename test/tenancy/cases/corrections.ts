import { activeId, after, newCorrection, storeCorrection } from "../seeds.ts";

export default {
  "POST /correct": { role: "customer", request: newCorrection },
  "GET /corrections": { role: "agent", request: after(storeCorrection) },
  "GET /corrections/:id": { role: "agent", request: activeId },
  "GET /corrections/:id/audit": { role: "agent", request: activeId },
  "GET /corrections/:id/versions": { role: "agent", request: activeId },
  "PATCH /corrections/:id": {
    role: "admin",
    request: async (owner) => ({ ...(await activeId(owner)), keywords: [owner.secret] }),
  },
  "POST /refresh-staleness": {
    role: "agent",
    async request(owner) {
      const { id } = await activeId(owner);
      await owner.errata.sql("update corrections set expires_at = '2020-01-01' where correction_id = $1", id);
      return {};
    },
  },
};
