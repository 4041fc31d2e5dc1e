import { after, storeCorrection } from "../seeds.ts";

const newSource = ({ newName, secret, domain }) => ({ ref: newName(), content: secret, domains: [domain] });
const storeSource = (owner) => owner.api.put("/v1/sources", newSource(owner));
const sourceId = async (owner) => ({ sourceId: (await storeSource(owner)).sourceId });

export default {
  "PUT /sources": {
    role: "agent",
    async request(owner) {
      const { ref } = await storeSource(owner);
      await storeCorrection(owner, { source: ref });
      return { ...newSource(owner), ref, content: `${owner.secret}, revised` };
    },
  },
  "GET /sources": { role: "agent", request: after(storeSource) },
  "GET /sources/:sourceId": { role: "agent", request: sourceId },
  "DELETE /sources/:sourceId": { role: "agent", request: sourceId },
  "GET /corrections/:id/source-change": {
    role: "agent",
    async request(owner) {
      const { ref } = await storeSource(owner);
      const { correctionId } = await storeCorrection(owner, { source: ref });
      await owner.api.put("/v1/sources", { ...newSource(owner), ref, content: `${owner.secret}, revised` });
      return { id: correctionId };
    },
  },
};
