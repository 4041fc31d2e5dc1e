import { activeId, after, suggestedId } from "../seeds.ts";

const decisionOn = (store) => async (owner) => ({ ...(await store(owner)), reason: owner.secret });

async function validatedId(owner) {
  const { id } = await suggestedId(owner);
  await owner.errata.sql("update corrections set status = 'validated' where correction_id = $1", id);
  return { id };
}

export default {
  "GET /reviews": { role: "agent", request: after(suggestedId) },
  "GET /corrections/:id/rivals": { role: "agent", request: suggestedId },
  "POST /corrections/:id/approve": { role: "admin", request: decisionOn(suggestedId) },
  "POST /corrections/:id/activate": { role: "admin", request: decisionOn(validatedId) },
  "POST /corrections/:id/reject": { role: "admin", request: decisionOn(suggestedId) },
  "POST /corrections/:id/keep": { role: "admin", request: decisionOn(activeId) },
  "POST /corrections/:id/validate": { role: "admin", request: suggestedId },
  "DELETE /corrections/:id": { role: "admin", request: decisionOn(activeId) },
};
