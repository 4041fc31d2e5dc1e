import { storeCorrection } from "../seeds.ts";

export default {
  "POST /evaluate": {
    role: "agent",
    async request(owner) {
      const { wrongPattern } = await storeCorrection(owner);
      // Both are misses, so the reply quotes whatever corrections they reach.
      return { queries: [{ query: wrongPattern, expect: null }], checks: [{ answer: wrongPattern, expect: null }] };
    },
  },
};
