import { storeCorrection } from "../seeds.ts";
import { useModel } from "./gateway.ts";

export default {
  "POST /prompt": {
    role: "customer",
    request: async (owner) => ({ query: (await storeCorrection(owner)).wrongPattern, subject: owner.secret }),
  },
  "POST /sessions/:sessionId/invoke": {
    role: "agent",
    async request(owner) {
      const { api, domain, secret, newName } = owner;
      await useModel(owner, "openai");
      const { sessionId } = await api.post("/v1/sessions", { agent: newName(), domains: [domain] });
      return { sessionId, message: secret };
    },
  },
};
