import { after, newCorrection, storeCorrection } from "../seeds.ts";

const withFile = {
  role: "admin",
  request: ({ domain }) => ({ domain }),
  upload: (owner) => ({
    mediaType: "application/x-ndjson",
    text: JSON.stringify({ ...newCorrection(owner), domain: undefined }),
  }),
};

export default {
  "POST /import": withFile,
  "POST /diff": withFile,
  "POST /apply": withFile,
  "POST /test": withFile,
  "GET /export": { role: "admin", request: after(storeCorrection) },
};
