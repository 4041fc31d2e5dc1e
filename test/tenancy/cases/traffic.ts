import { activeId, after, newCorrection, storeCorrection } from "../seeds.ts";

async function blocked(owner) {
  const { correctionId: id, wrongPattern } = await storeCorrection(owner);
  const answer = `${wrongPattern}. Ask ${owner.secret}.`;
  const { checkId } = await owner.api.post("/v1/check", { answer, domain: owner.domain });
  return { id, checkId };
}

async function disputed(owner) {
  const { id, checkId } = await blocked(owner);
  await owner.api.post(`/v1/checks/${checkId}/false-block`, { reason: owner.secret });
  return { id };
}

const blockingId = async (owner) => ({ id: (await blocked(owner)).id });

async function group(owner) {
  const { api, domain, secret, newName } = owner;
  await storeCorrection(owner);
  await api.post("/v1/context", { query: `unanswered${secret} ${newName()}`, domain });
  await api.post("/v1/feedback", { topic: secret, message: newName(), domain });
  const { groups } = await api.get(`/v1/groups?domain=${domain}`);
  return { memberIds: groups.flatMap((each) => each.memberIds) };
}

export default {
  "GET /corrections/:id/impact": { role: "agent", request: blockingId },
  "GET /corrections/:id/trend": { role: "agent", request: blockingId },
  "GET /corrections/:id/false-blocks": { role: "agent", request: disputed },
  "POST /checks/:checkId/false-block": {
    role: "customer",
    request: async (owner) => ({ checkId: (await blocked(owner)).checkId, reason: owner.secret }),
  },
  "GET /groups": { role: "agent", request: after(group) },
  "POST /groups/convert": {
    role: "admin",
    request: async (owner) => ({ ...(await group(owner)), ...newCorrection(owner) }),
  },
  "POST /groups/attach": {
    role: "admin",
    request: async (owner) => ({ ...(await group(owner)), correctionId: (await activeId(owner)).id }),
  },
  "POST /groups/dismiss": { role: "admin", request: group },
};
