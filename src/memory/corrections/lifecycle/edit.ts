import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { domainName, domainToWrite } from "../../../core/domains.ts";
import { Refusal } from "../../../platform/errors.ts";
import { instant } from "../../../platform/text.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, fingerprintOf, hasExpired } from "../correction.ts";
import { claimText, decision, MAX_TERMS, note, sourceHash, sourceRef, terms } from "../fields.ts";
import { decide } from "./decide.ts";
import { requireContrast } from "./draft.ts";
import { supersede } from "./supersede.ts";

const editable = z.object({
  wrong: claimText,
  correct: claimText,
  question: claimText.nullable(),
  domain: domainName,
  keywords: terms,
  entities: terms,
  aliases: terms,
  inheritedWrong: z.array(claimText).max(MAX_TERMS),
  explanation: note,
  source: sourceRef,
  sourceHash: sourceHash.nullable(),
  expiresAt: instant.nullable(),
});

/** What a claim is made from. */
const WORDING = ["wrongPattern", "correctAnswer", "question"] as const;

// Strict, because a misspelt field would look like an edit that worked.
export const editRequest = z.strictObject({ ...decision.shape, ...editable.partial().shape });

/** Makes a new version under the same id. The audit trail keeps the old one. */
export function edit(ctx: CorrectionsContext, request: z.output<typeof editRequest>): Promise<Correction> {
  const { id, by, reason, version, wrong, correct, source, ...sameNames } = request;
  const given: Partial<Correction> = {
    ...sameNames,
    ...(wrong !== undefined && { wrongPattern: wrong }),
    ...(correct !== undefined && { correctAnswer: correct }),
    ...(source !== undefined && { sourceRef: source }),
  };
  if (Object.keys(given).length === 0) {
    throw new Refusal("invalid_input", `Give at least one field to change: ${Object.keys(editable.shape).join(", ")}.`);
  }
  if (given.domain) domainToWrite(ctx.caller, given.domain);

  return decide(ctx, request, async (changes, correction, cause) => {
    const edited = { ...correction, ...given };
    if (isDeepStrictEqual(edited, correction)) return correction;
    edited.version++;
    if (WORDING.some((field) => edited[field] !== correction[field])) edited.claim = null;
    edited.fingerprint = fingerprintOf(edited);
    // The old hash was of another source.
    if (edited.sourceRef !== correction.sourceRef) edited.sourceHash = given.sourceHash ?? null;

    await changes.pins.load(changes.tx, [edited]);
    if (correction.status === "active" && changes.pins.isOutdated(edited)) {
      const current = changes.pins.currentHash(edited);
      throw new Refusal("conflict", `sourceHash: the source has moved on from ${edited.sourceHash} to ${current}.`);
    }

    const reworded = edited.fingerprint !== correction.fingerprint;
    if (reworded) {
      requireContrast(edited);
      await changes.loadTwinsOf([edited]);
      const twin = changes.sameAs(edited);
      if (twin) throw new Refusal("conflict", `This edit would make ${id} the same as ${twin.correctionId}.`);
    }

    if (correction.status === "active" && (reworded || hasExpired(correction, changes.now))) {
      return supersede(changes, edited, cause, (inService) =>
        changes.apply(correction, "edit", { ...edited, ...inService }, cause),
      );
    }
    return changes.apply(correction, reworded && correction.status === "validated" ? "reword" : "edit", edited, cause);
  });
}
