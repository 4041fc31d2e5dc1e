import { WHOLE_TENANT } from "../src/core/jobs/outbox.ts";
import { backfillAliases, generateAliases, wantsAliases } from "../src/memory/corrections/assist/aliases.ts";
import type { Handler } from "./handler.ts";

export const generateAliasesJob: Handler = {
  kind: "generate-aliases",
  async run(ctx, { targetId, signal }) {
    if (!wantsAliases(ctx)) return;
    await (targetId === WHOLE_TENANT ? backfillAliases(ctx) : generateAliases(ctx, targetId, signal));
  },
};
