import { after } from "../seeds.ts";

/** An agent takes the domains of the key that first writes to it. */
async function storeNote({ api, domain, secret, newName }) {
  const agent = newName();
  const writer = await api.withKey("agent", { domains: [domain] });
  const { id } = await writer.post(`/v1/agents/${agent}/archive`, { text: `Kept ${secret}`, meta: { secret } });
  return { agent, noteId: id };
}

const withAgent = (more) => async (owner) => ({ agent: (await storeNote(owner)).agent, ...more?.(owner) });

export default {
  "POST /agents/:agent/archive": {
    role: "agent",
    takesAnyName: true,
    request: withAgent(({ secret }) => ({ text: secret, meta: { secret }, subject: secret })),
  },
  "POST /agents/:agent/recall": { role: "agent", takesAnyName: true, request: withAgent(() => ({ query: "kept" })) },
  "GET /agents/:agent/archive": { role: "agent", request: withAgent() },
  "POST /agents/:agent/archive/import": {
    role: "admin",
    takesAnyName: true,
    request: withAgent(),
    upload: ({ secret }) => ({ mediaType: "application/x-ndjson", text: JSON.stringify({ text: secret }) }),
  },
  "GET /agents/:agent/archive/export": { role: "admin", request: withAgent() },
  "GET /agents/:agent/notes/:noteId": { role: "agent", request: storeNote },
  "DELETE /agents/:agent/notes/:noteId": { role: "admin", request: storeNote },
  "GET /agents": { role: "agent", request: after(storeNote) },
  "GET /agents/:agent": { role: "agent", request: withAgent() },
  "DELETE /agents/:agent": { role: "admin", request: withAgent() },
};
