import { WHOLE_TENANT } from "../src/core/jobs/outbox.ts";
import { deliver } from "../src/core/webhooks/deliver.ts";
import { pruneDeliveries } from "../src/core/webhooks/log.ts";
import type { Handler } from "./handler.ts";

/** For one delivery it makes an attempt. For the tenant as a whole it prunes the log. */
export const deliverWebhook: Handler = {
  kind: "deliver-webhook",
  async run(ctx, { targetId, signal }) {
    if (targetId === WHOLE_TENANT) return void (await pruneDeliveries(ctx));
    const againInSeconds = await deliver(ctx, targetId, signal);
    return againInSeconds === undefined ? undefined : { againInSeconds };
  },
};
