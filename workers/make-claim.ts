import { enqueue, WHOLE_TENANT } from "../src/core/jobs/outbox.ts";
import { askForClaims, storeClaim } from "../src/memory/corrections/lifecycle/claim-job.ts";
import type { Handler } from "./handler.ts";

const WHILE_LOADING_SECONDS = 1;
/** Starts the target of a job that goes on looking through the tenant's corrections, after the id that follows. */
const AFTER = "after ";

/** For one correction it makes the claim. For the tenant as a whole it finds those that await one, a page a turn. */
export const makeClaim: Handler = {
  kind: "make-claim",
  async run(ctx, { targetId, signal }) {
    const { state } = ctx.verifier;
    // Every tenant is asked again when a verifier starts or recovers.
    if (state === "off" || state === "failed") return;
    if (state === "loading") {
      // One job waits for them all, however large an import has just been.
      if (targetId === WHOLE_TENANT) return { againInSeconds: WHILE_LOADING_SECONDS };
      return void (await enqueue(ctx.db, "make-claim"));
    }

    if (targetId !== WHOLE_TENANT && !targetId.startsWith(AFTER)) return void (await storeClaim(ctx, targetId, signal));
    const lastId = await askForClaims(ctx, targetId.slice(AFTER.length));
    if (lastId) await enqueue(ctx.db, "make-claim", [AFTER + lastId]);
  },
};
