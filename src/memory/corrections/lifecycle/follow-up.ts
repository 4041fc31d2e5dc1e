import type { Context } from "../../../core/context.ts";
import { searchesByMeaning } from "../../../core/embeddings/space.ts";
import { enqueue, scheduleOnce } from "../../../core/jobs/outbox.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { oracleFor, settingsOf } from "../../../core/settings/settings.ts";
import { hears, subscribersOf } from "../../../core/webhooks/emit.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { paced } from "../../../platform/pace.ts";
import { needsVerifier } from "../claim/make.ts";
import type { Correction, Status } from "../correction.ts";
import { awaitsStart, earliest } from "../standing.ts";
import { announce } from "./announce.ts";
import { scheduleReminder } from "./remind.ts";

/** A correction as a transaction found it, if it existed, and as it leaves it. */
export interface Change {
  was: Correction | undefined;
  is: Correction;
}

/** Queues the background work that changes call for, in their own transaction. */
export async function followUp(ctx: Context, tx: Sql, changes: readonly Change[]): Promise<void> {
  const settings = settingsOf(ctx.tenant);
  const newOrEdited = (status: Status) =>
    changes.filter(({ was, is }) => is.status === status && (was?.status !== status || was.version !== is.version));
  const ids = (some: Change[]) => some.map(({ is }) => is.correctionId);

  const serving = newOrEdited("active");
  const retired = changes.filter(({ was, is }) => was?.status === "active" && is.status !== "active");
  const reclaimed = changes.filter(({ was, is }) => is.status === "active" && was?.claim !== is.claim);
  if (searchesByMeaning(ctx) && serving.length + retired.length + reclaimed.length > 0) await enqueue(tx, "embed");

  if (ctx.verifier.state !== "off") {
    const unclaimed: Change[] = [];
    for await (const change of paced(changes)) if (awaitsClaim(change.is)) unclaimed.push(change);
    await enqueue(tx, "make-claim", ids(unclaimed));
  }

  if (settings.generateAliases && chatModelOf(ctx, "llm")) {
    // Once per wording, so that aliases which someone has removed stay removed.
    const reworded = serving.filter(({ was, is }) => was?.status !== "active" || was.fingerprint !== is.fingerprint);
    await enqueue(tx, "generate-aliases", ids(reworded));
  }

  if (settings.autoValidate) {
    const hasJudge = chatModelOf(ctx, "validationLlm") !== undefined;
    const judgeable = newOrEdited("suggested").filter(({ is }) => hasJudge || oracleFor(ctx.tenant, is.domain));
    await enqueue(tx, "validate-correction", ids(judgeable));
  }

  const firstDue = earliest([...serving.map(({ is }) => is.expiresAt), ...changes.map(({ is }) => is.changesAt)]);
  if (firstDue) await scheduleOnce(tx, "sweep-expired", firstDue);

  // A scheduled correction is announced when it takes effect.
  const announced = (each: Correction | undefined) => (each && !awaitsStart(each) ? each.status : undefined);
  const entered = changes.filter(({ was, is }) => !awaitsStart(is) && announced(was) !== is.status).map(({ is }) => is);
  if (entered.length > 0) await tellWebhooks(ctx, tx, entered);
}

/** One that is retired can wait until it comes back. */
export function awaitsClaim(correction: Correction): boolean {
  return correction.status !== "deprecated" && correction.replacedBy === null && needsVerifier(correction);
}

async function tellWebhooks(ctx: Context, tx: Sql, entered: readonly Correction[]): Promise<void> {
  const webhooks = await subscribersOf(tx);
  await announce(tx, webhooks, entered);
  const waiting = entered.filter(({ status }) => status === "suggested" || status === "validated");
  const oldest = earliest(waiting.map((correction) => correction.submittedAt));
  if (oldest && webhooks.some((webhook) => hears(webhook, "review.overdue"))) {
    await scheduleReminder(tx, ctx.tenant, oldest);
  }
}
