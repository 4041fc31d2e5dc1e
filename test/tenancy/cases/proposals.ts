// A fact that a tenant already has is not proposed.
let days = 1;

async function newSource({ api, newName, secret, domain }) {
  const content = `Refunds for ${secret} are paid within ${++days} days.`;
  return { sourceId: (await api.put("/v1/sources", { ref: newName(), content, domains: [domain] })).sourceId };
}

async function newProposal(owner) {
  const { sourceId } = await newSource(owner);
  return (await owner.api.post(`/v1/sources/${sourceId}/proposals`, {})).correctionIds[0];
}

export default {
  "POST /sources/:sourceId/proposals": { role: "agent", request: newSource },
  "GET /proposals": { role: "agent", request: async (owner) => ({ correctionId: await newProposal(owner) }) },
  "POST /proposals/decide": {
    role: "admin",
    request: async (owner) => ({ proposals: [{ id: await newProposal(owner) }], status: "approved" }),
  },
};
