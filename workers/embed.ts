import { embedLater } from "../src/core/embeddings/space.ts";
import { enqueue, WHOLE_TENANT } from "../src/core/jobs/outbox.ts";
import { embedBacklog } from "../src/flows/embed.ts";
import { QueueFull, StillLoading } from "../src/platform/models/local-model.ts";
import type { Handler } from "./handler.ts";

/** Time for reads that began with the old model to end. */
const AFTER_SWITCH_SECONDS = 2.5;
const WHILE_MODEL_BUSY_SECONDS = 0.5;

export const embed: Handler = {
  kind: "embed",
  retryDelays: [1, 3, 10],
  async run(ctx, { targetId, signal }) {
    // Writers to the search ask by shelf, so as not to wait for each other. One job does the work for them all.
    if (targetId !== WHOLE_TENANT) return void (await enqueue(ctx.db, "embed"));
    try {
      const result = await embedBacklog(ctx, signal);
      return result === "done" ? undefined : { againInSeconds: result === "switched" ? AFTER_SWITCH_SECONDS : 0 };
    } catch (error) {
      if (error instanceof StillLoading || error instanceof QueueFull)
        return { againInSeconds: WHILE_MODEL_BUSY_SECONDS };
      // An outage can outlast the retries, and a cap on tokens can be raised before its day ends.
      await embedLater(ctx.db);
      throw error;
    }
  },
};
