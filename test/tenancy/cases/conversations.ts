import { after } from "../seeds.ts";

const newSession = ({ newName, secret, domain }) => ({ agent: newName(), subject: secret, domains: [domain] });
const newFleet = ({ secret, domain }) => ({ name: secret, domains: [domain] });
const said = ({ secret }) => ({ messages: [{ role: "user", content: secret }] });
const given = ({ secret }) => ({ nodes: [{ label: "Trip", summary: secret }] });

async function sessionId(owner) {
  const { sessionId } = await owner.api.post("/v1/sessions", newSession(owner));
  await owner.api.post(`/v1/sessions/${sessionId}/messages`, said(owner));
  return { sessionId };
}

async function topicId(owner) {
  const session = await sessionId(owner);
  const { nodes } = await owner.api.post(`/v1/sessions/${session.sessionId}/absorb`, given(owner));
  return { ...session, topicId: nodes[0].id };
}

const withTopic = async (owner) => ({ sessionId: (await topicId(owner)).sessionId });

async function workerOf({ api, secret }, fleetId) {
  return (await api.post(`/v1/fleets/${fleetId}/workers`, { color: "billing", subject: secret })).sessionId;
}

async function fleetId(owner) {
  const { fleetId } = await owner.api.post("/v1/fleets", newFleet(owner));
  await workerOf(owner, fleetId);
  return { fleetId };
}

export default {
  "POST /sessions": { role: "agent", request: newSession },
  "GET /sessions": { role: "agent", request: after(sessionId) },
  "GET /sessions/:sessionId": { role: "agent", request: sessionId },
  "DELETE /sessions/:sessionId": { role: "agent", request: withTopic },
  "POST /sessions/:sessionId/messages": {
    role: "agent",
    request: async (owner) => ({ ...(await sessionId(owner)), ...said(owner) }),
  },
  "GET /sessions/:sessionId/messages": { role: "agent", request: sessionId },
  "GET /sessions/:sessionId/topics": { role: "agent", request: withTopic },
  "DELETE /sessions/:sessionId/topics/:topicId": { role: "agent", request: topicId },
  "POST /sessions/:sessionId/graft": { role: "agent", request: withTopic },
  "POST /sessions/:sessionId/absorb": {
    role: "agent",
    request: async (owner) => ({ ...(await sessionId(owner)), fromSessionId: (await topicId(owner)).sessionId }),
  },
  "POST /fleets": { role: "agent", request: newFleet },
  "GET /fleets": { role: "agent", request: after(fleetId) },
  "GET /fleets/:fleetId": { role: "agent", request: fleetId },
  "DELETE /fleets/:fleetId": { role: "agent", request: fleetId },
  "POST /fleets/:fleetId/workers": {
    role: "agent",
    request: async (owner) => ({ ...(await fleetId(owner)), color: "support" }),
  },
  "GET /fleets/:fleetId/workers": { role: "agent", request: fleetId },
  "POST /fleets/:fleetId/graft": {
    role: "agent",
    async request(owner) {
      const fleet = await fleetId(owner);
      return { ...fleet, toSessionId: await workerOf(owner, fleet.fleetId), color: "billing" };
    },
  },
};
