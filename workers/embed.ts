import { scheduleOnce } from "../src/core/jobs/outbox.ts";
import { embedBacklog } from "../src/flows/embed.ts";
import { StillLoading } from "../src/platform/models/local-embedder.ts";
import type { Handler } from "./handler.ts";

/** Longer than any read may take. */
const AFTER_SWITCH_SECONDS = 2.5;
const WHILE_LOADING_SECONDS = 0.5;
/** An outage can outlast the retries, and nothing else may come along to ask again. */
const AFTER_FAILURE_MS = 600_000;

export const embed: Handler = {
  kind: "embed",
  retryDelays: [1, 3, 10],
  async run(ctx, { signal, isLastAttempt }) {
    try {
      const result = await embedBacklog(ctx, signal);
      return result === "done" ? undefined : { againInSeconds: result === "switched" ? AFTER_SWITCH_SECONDS : 0 };
    } catch (error) {
      if (error instanceof StillLoading) return { againInSeconds: WHILE_LOADING_SECONDS };
      if (isLastAttempt) await scheduleOnce(ctx.db, "embed", new Date(Date.now() + AFTER_FAILURE_MS).toISOString());
      throw error;
    }
  },
};
