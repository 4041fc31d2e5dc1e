import { sweepExpired as sweep } from "../src/memory/corrections/lifecycle/expire.ts";
import type { Handler } from "./handler.ts";

export const sweepExpired: Handler = {
  kind: "sweep-expired",
  async run(ctx) {
    await sweep(ctx);
  },
};
