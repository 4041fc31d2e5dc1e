import { after, storeCorrection } from "../seeds.ts";

const admin = { role: "admin", wholeTenant: true };
const started = async (owner) => ({ transferId: (await owner.api.post("/v1/transfers")).transferId });

/** The owner's tenant is not empty, so only the repeat of an import can succeed there. */
async function applied(owner) {
  const { transferId } = await started(owner);
  await owner.errata.sql("update transfers set rows = '{}' where transfer_id = $1", transferId);
  return { transferId };
}

export default {
  "GET /export/all": { ...admin, request: after(storeCorrection) },
  "POST /transfers": admin,
  "GET /transfers": { ...admin, request: after(started) },
  "GET /transfers/:transferId": { ...admin, request: started },
  "DELETE /transfers/:transferId": { ...admin, request: started },
  "POST /transfers/:transferId/apply": { ...admin, request: applied },
  "PUT /transfers/:transferId/parts": {
    ...admin,
    request: async (owner) => ({ ...(await started(owner)), part: 1 }),
    upload: ({ secret }) => ({ mediaType: "application/octet-stream", text: secret }),
  },
};
