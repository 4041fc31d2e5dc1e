import { sweepDates } from "../src/memory/corrections/lifecycle/sweep.ts";
import type { Handler } from "./handler.ts";

export const sweepExpired: Handler = {
  kind: "sweep-expired",
  async run(ctx) {
    await sweepDates(ctx);
  },
};
