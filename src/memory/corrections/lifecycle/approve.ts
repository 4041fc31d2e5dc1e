import { Refusal } from "../../../platform/errors.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, decidedAt, withoutPastExpiry } from "../correction.ts";
import type { Decision } from "../fields.ts";
import { sourceChangeOf } from "../sources/citations.ts";
import type { ChangeSet } from "./change-set.ts";
import { decide, UnseenChange } from "./decide.ts";
import { replaceHeld } from "./replace-held.ts";
import { oldNews, outdatedBy, supersede } from "./supersede.ts";

/** Puts a correction into service and retires the ones that it replaces. `activate` takes only a validated one. */
export async function approve(
  ctx: CorrectionsContext,
  decision: Decision,
  verb: "approve" | "activate" = "approve",
): Promise<Correction> {
  const decided = await decide(ctx, decision, async (changes, correction, cause) => {
    if (decision.revision === undefined) requireNoSurprise(changes, correction);
    const newer = overtakenBy(changes, correction);
    if (newer) return changes.apply(correction, "defer", { staleness: "conflict" }, { reason: oldNews(newer) });

    const approval = {
      expiresAt: withoutPastExpiry(correction, changes.now).expiresAt,
      ...(verb === "approve" && { validatedBy: decision.by ?? ctx.caller.app, validatedAt: changes.now }),
    };
    const approved = supersede(changes, changes.pins.renewed({ ...correction, ...approval }), cause, (inService) =>
      changes.apply(correction, verb, { ...approval, ...inService }, cause),
    );
    await replaceHeld(changes, approved, cause);
    return approved;
  }).catch(async (error: unknown) => {
    throw error instanceof UnseenChange ? await withSourceChange(ctx, decision.id, error) : error;
  });
  if (decided.status === "active") return decided;
  throw new UnseenChange(decided, "may be old news, since a newer correction in service calls its answer wrong");
}

/** Takes an active correction off the review list, as it is. */
export function keep(ctx: CorrectionsContext, decision: Decision): Promise<Correction> {
  return decide(ctx, decision, (changes, correction, cause) =>
    changes.apply(correction, "keep", { reviewReason: null }, cause),
  );
}

/** With no revision to go by, an approval must not undo a later decision or vouch for a version that came later. */
function requireNoSurprise({ pins }: ChangeSet, correction: Correction): void {
  const { status, staleness, replacedBy } = correction;
  if (status !== "quarantined") return;
  if (replacedBy) throw new UnseenChange(correction, `has been replaced by ${replacedBy}`);
  if (staleness === "source_changed" && pins.versionsBehind(correction) > 1) {
    throw new UnseenChange(correction, "was held for a source that has changed again");
  }
}

/** A rival that went into service while the correction waited, and knows better. Nothing has warned the reviewer yet. */
function overtakenBy(changes: ChangeSet, correction: Correction): Correction | undefined {
  const { status, staleness, submittedAt } = correction;
  if (status === "active" || status === "deprecated" || staleness === "conflict") return undefined;
  const rival = outdatedBy(changes, correction);
  return rival && decidedAt(rival) > submittedAt ? rival : undefined;
}

async function withSourceChange(ctx: CorrectionsContext, id: string, refusal: Refusal): Promise<Refusal> {
  const diff = (await sourceChangeOf(ctx, id))?.diff;
  return diff ? new Refusal(refusal.code, refusal.message, { details: [diff] }) : refusal;
}
