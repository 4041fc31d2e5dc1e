import type { Context } from "../../../core/context.ts";
import { enqueue } from "../../../core/jobs/outbox.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { oracleFor, settingsOf } from "../../../core/settings/settings.ts";
import type { Sql } from "../../../platform/database/database.ts";
import type { Correction, Status } from "../correction.ts";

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
  const embeds = settings.semanticRetrieval && (settings.embedding !== null || ctx.config.models.embedding !== "off");
  if (embeds && serving.length + retired.length > 0) await enqueue(tx, "embed");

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
}
