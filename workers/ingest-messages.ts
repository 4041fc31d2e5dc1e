import { ingestMessages } from "../src/memory/conversations/ingest/ingest.ts";
import { StillLoading } from "../src/platform/models/local-model.ts";
import type { Handler } from "./handler.ts";

const WHILE_LOADING_SECONDS = 1;

export const ingestMessagesJob: Handler = {
  kind: "ingest-messages",
  async run(ctx, { targetId, signal }) {
    try {
      return (await ingestMessages(ctx, targetId, signal)) ? undefined : { againInSeconds: 0 };
    } catch (error) {
      if (error instanceof StillLoading) return { againInSeconds: WHILE_LOADING_SECONDS };
      throw error;
    }
  },
};
