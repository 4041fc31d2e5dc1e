import { storeCorrection } from "../seeds.ts";

const mistake = async (owner) => (await storeCorrection(owner)).wrongPattern;

export default {
  "POST /context": {
    role: "customer",
    request: async (owner) => ({ query: await mistake(owner), subject: owner.secret }),
  },
  "POST /check": {
    role: "customer",
    request: async (owner) => ({ answer: `${await mistake(owner)}. Ask ${owner.secret}.`, subject: owner.secret }),
  },
  "POST /process": {
    role: "customer",
    request: async (owner) => ({ message: await mistake(owner), previousAnswer: owner.secret }),
  },
};
