import { after, storeCorrection } from "../seeds.ts";

async function missAndBlock(owner) {
  const { wrongPattern } = await storeCorrection(owner);
  await owner.api.post("/v1/context", { query: `unanswered${owner.secret}`, domain: owner.domain });
  await owner.api.post("/v1/check", { answer: wrongPattern });
}

export default {
  "GET /report": { role: "agent", request: after(missAndBlock) },
  "GET /audit": { role: "admin", request: after(storeCorrection) },
};
