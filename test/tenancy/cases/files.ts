import { after, newCorrection, storeCorrection } from "../seeds.ts";

export default {
  "POST /import": {
    role: "admin",
    request: ({ domain }) => ({ domain }),
    upload: (owner) => ({
      mediaType: "application/x-ndjson",
      text: JSON.stringify({ ...newCorrection(owner), domain: undefined }),
    }),
  },
  "GET /export": { role: "admin", request: after(storeCorrection) },
};
