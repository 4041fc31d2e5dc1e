/** An agent takes the domains of the key that first writes to it. */
async function storeBlock({ api, domain, secret, newName }) {
  const [agent, label] = [newName(), newName()];
  const writer = await api.withKey("agent", { domains: [domain] });
  await writer.put(`/v1/agents/${agent}/blocks/${label}`, { text: secret });
  return { agent, label };
}

const ofAgent = async (owner) => ({ agent: (await storeBlock(owner)).agent });
const write = {
  role: "agent",
  takesAnyName: true,
  request: async (owner) => ({ ...(await storeBlock(owner)), text: `More ${owner.secret}` }),
};

export default {
  "PUT /agents/:agent/blocks/:label": write,
  "POST /agents/:agent/blocks/:label/append": write,
  "GET /agents/:agent/blocks/:label": { role: "agent", request: storeBlock },
  "GET /agents/:agent/blocks/:label/versions": { role: "agent", request: storeBlock },
  "DELETE /agents/:agent/blocks/:label": { role: "agent", request: storeBlock },
  "GET /agents/:agent/blocks": { role: "agent", request: ofAgent },
  "GET /agents/:agent/prompt": { role: "agent", takesAnyName: true, request: ofAgent },
};
