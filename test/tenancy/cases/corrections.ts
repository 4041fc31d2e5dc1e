import { activeId, after, newCorrection, storeCorrection } from "../seeds.ts";

const newExample = async (owner) => ({ ...(await activeId(owner)), answer: `Ask ${owner.secret}.`, expect: "block" });

async function exampleId(owner) {
  const { id, ...example } = await newExample(owner);
  const { exampleId } = await owner.api.post(`/v1/corrections/${id}/examples`, example);
  return { id, exampleId };
}

export default {
  "POST /correct": { role: "customer", request: newCorrection },
  "GET /corrections": { role: "agent", request: after(storeCorrection) },
  "GET /corrections/:id": { role: "agent", request: activeId },
  "GET /corrections/:id/audit": { role: "agent", request: activeId },
  "GET /corrections/:id/versions": { role: "agent", request: activeId },
  "GET /corrections/:id/timeline": { role: "agent", request: activeId },
  "GET /corrections/:id/claim": { role: "agent", request: activeId },
  "GET /corrections/:id/examples": { role: "agent", request: async (owner) => ({ id: (await exampleId(owner)).id }) },
  "POST /corrections/:id/examples": { role: "admin", request: newExample },
  "DELETE /corrections/:id/examples/:exampleId": { role: "admin", request: exampleId },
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
