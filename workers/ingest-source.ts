import { advanceIngest } from "../src/flows/ingest.ts";
import type { Handler } from "./handler.ts";

export const ingestSource: Handler = {
  kind: "ingest-source",
  // Someone is watching, and each step has attempts of its own.
  retryDelays: [1, 2, 4],
  async run(ctx, run) {
    const againInSeconds = await advanceIngest(ctx, run.targetId, run);
    return againInSeconds === undefined ? undefined : { againInSeconds };
  },
};
