import { and, eq } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { paced } from "../../../platform/pace.ts";
import type { Correction } from "../correction.ts";
import { CorrectionIndex } from "../index/correction-index.ts";
import { held } from "../review.ts";
import type { Cause, ChangeSet } from "./change-set.ts";
import { meetingsOf } from "./precedence.ts";

/** A source's new value settles what was held for its old one, which then needs no review. */
export async function replaceHeld(changes: ChangeSet, approved: Correction, { actor }: Cause): Promise<void> {
  const { correctionId, status, domain, sourceRef } = approved;
  if (status !== "active" || !sourceRef) return;
  const isOfSource = and(eq(corrections.domain, domain), eq(corrections.sourceRef, sourceRef));
  const waiting = await changes.load(and(held, isOfSource, eq(corrections.staleness, "source_changed")));
  const index = new CorrectionIndex<Correction>();
  for await (const each of paced(waiting)) if (each.status === "quarantined") index.add(each);
  for (const { rival, precedence } of meetingsOf(approved, index.rivalsOf(approved), changes.now)) {
    if (precedence !== "replaces") continue;
    changes.apply(rival, "succeed", { replacedBy: correctionId }, { actor, reason: `Replaced by ${correctionId}.` });
  }
}
