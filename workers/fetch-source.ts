import { sweepSource } from "../src/flows/track-sources.ts";
import type { Handler } from "./handler.ts";

export const fetchSource: Handler = {
  kind: "fetch-source",
  async run(ctx, { targetId, signal }) {
    await sweepSource(ctx, targetId, signal);
  },
};
