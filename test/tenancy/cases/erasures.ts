import { after } from "../seeds.ts";

const nobody = (owner) => ({ subject: owner.newName() });
const erase = (owner) => owner.api.post("/v1/erasures", nobody(owner));
const admin = { role: "admin", wholeTenant: true };

export default {
  "POST /erasures": { ...admin, request: nobody },
  "GET /erasures": { ...admin, request: after(erase) },
  "GET /erasures/:erasureId": { ...admin, request: async (owner) => ({ erasureId: (await erase(owner)).erasureId }) },
};
