const source = ({ secret }) => ({ content: `${secret} is a word. `.repeat(10) });

async function newVault({ api, newName, domain }) {
  const { vaultId } = await api.post("/v1/vaults", { name: newName(), domains: [domain] });
  return { vaultId };
}

async function newIngest(owner) {
  const { vaultId } = await newVault(owner);
  const { ingestId } = await owner.api.post(`/v1/vaults/${vaultId}/ingest`, { ...source(owner), title: owner.secret });
  return { vaultId, ingestId };
}

export default {
  "POST /vaults/:vaultId/ingest": {
    role: "agent",
    request: async (owner) => ({ ...(await newVault(owner)), ...source(owner) }),
  },
  "GET /vaults/:vaultId/ingests": {
    role: "agent",
    request: async (owner) => ({ vaultId: (await newIngest(owner)).vaultId }),
  },
  "GET /vaults/:vaultId/ingests/:ingestId": { role: "agent", request: newIngest },
  "GET /vaults/:vaultId/ingests/:ingestId/source": { role: "agent", request: newIngest },
  "DELETE /vaults/:vaultId/ingests/:ingestId": { role: "agent", request: newIngest },
  // It stores nothing, and replies with what it was sent.
  "POST /extract": { role: "agent", request: () => ({ content: "# Leave\n\nIt is 15 days." }) },
};
