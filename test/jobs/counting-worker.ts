// A worker process whose one job appends an audit event, which can be counted. With HANG set, it never gets that far.

import { runUntilStopped } from "../../src/cli/lifetime.ts";
import { recordAudit } from "../../src/core/audit/record.ts";
import { readConfig } from "../../src/platform/config.ts";
import { startWorkers } from "../../workers/main.ts";

// Not idempotent on purpose: a second run shows as a second event.
const counting = {
  kind: "fetch-source",
  run: (ctx, { targetId }) =>
    process.env.HANG
      ? new Promise(() => {})
      : ctx.transaction((tx) => recordAudit(tx, ctx.caller, [{ targetType: "test", targetId, action: "ran" }])),
};

await runUntilStopped(readConfig(process.env), async (runtime, keep) => {
  keep(await startWorkers(runtime, [counting]));
  process.send("ready");
  process.channel.unref();
});
