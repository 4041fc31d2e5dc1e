import { after, newCorrection, storeCorrection } from "../seeds.ts";

export default {
  "POST /beta/litellm_basic_guardrail_api": {
    role: "customer",
    async request(owner) {
      const { wrongPattern: content } = await storeCorrection(owner);
      return { input_type: "request", texts: [content], structured_messages: [{ role: "user", content }] };
    },
  },
  "POST /corrections": {
    role: "customer",
    request(owner) {
      const { wrong, correct, domain } = newCorrection(owner);
      return { wrongPattern: wrong, correctAnswer: correct, domain, explanation: owner.secret };
    },
  },
  "GET /snapshot": { role: "agent", request: after(storeCorrection) },
};
