import { keepUp } from "../src/core/outcomes/upkeep.ts";
import type { Handler } from "./handler.ts";

export const keepOutcomes: Handler = {
  kind: "keep-outcomes",
  run: async (ctx) => ((await keepUp(ctx)) ? { againInSeconds: 0 } : undefined),
};
