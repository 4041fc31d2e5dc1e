import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { domainName, domainToWrite } from "../../../core/domains.ts";
import { Refusal } from "../../../platform/errors.ts";
import { shortened } from "../../../platform/files/findings.ts";
import { instant, optional } from "../../../platform/text.ts";
import { audience } from "../audience.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, fingerprintOf, hasExpired } from "../correction.ts";
import {
  claimStatements,
  claimText,
  decision,
  kind,
  MAX_TERMS,
  note,
  sourceHash,
  sourceRef,
  terms,
} from "../fields.ts";
import { getCorrection } from "../read.ts";
import { offersOver } from "../standing.ts";
import { decide } from "./decide.ts";
import { requireCoherent, requireContrast, requireContrastIn } from "./draft.ts";
import { type BrokenExample, brokenBy } from "./example-verdicts.ts";
import { reschedule, supersede } from "./supersede.ts";
import { requireNoUnseenDecision } from "./unseen-decision.ts";

const editable = z.object({
  wrong: note.nullable().describe("Null or empty: it has none."),
  correct: claimText,
  question: claimText.nullable(),
  claim: claimStatements.nullable().describe("What the check holds answers against. Null: derive it from the texts."),
  kind,
  always: z.boolean(),
  when: audience.nullable(),
  domain: domainName,
  keywords: terms,
  entities: terms,
  aliases: terms,
  inheritedWrong: z.array(claimText).max(MAX_TERMS),
  explanation: note,
  source: sourceRef,
  sourceHash: sourceHash.nullable(),
  effectiveAt: instant.nullable(),
  expiresAt: instant.nullable(),
});

/** What a claim is made from. */
const WORDING = ["wrongPattern", "correctAnswer", "question", "kind"] as const;
/** What bears on its verdicts. */
const JUDGED = [...WORDING, "claim", "inheritedWrong", "keywords", "entities"] as const;

// Strict, because a misspelt field would look like an edit that worked.
export const editRequest = z.strictObject({
  ...decision.shape,
  ...editable.partial().shape,
  dropBrokenExamples: optional(z.boolean()).describe("Remove the examples that this edit would break. Default: 409."),
});

/** Makes a new version under the same id. The audit trail keeps the old one. */
export async function edit(ctx: CorrectionsContext, request: z.output<typeof editRequest>): Promise<Correction> {
  const { id, by, reason, revision, version, dropBrokenExamples, wrong, correct, source, claim, when, ...sameNames } =
    request;
  const given: Partial<Correction> = {
    ...sameNames,
    ...(wrong !== undefined && { wrongPattern: wrong ?? "" }),
    ...(when !== undefined && { audience: when }),
    ...(correct !== undefined && { correctAnswer: correct }),
    ...(source !== undefined && { sourceRef: source }),
    ...(claim !== undefined && { claim: claim && { ...claim, madeBy: "reviewer" } }),
  };
  if (Object.keys(given).length === 0) {
    throw new Refusal("invalid_input", `Give at least one field to change: ${Object.keys(editable.shape).join(", ")}.`);
  }
  if (given.domain) domainToWrite(ctx.caller, given.domain);
  requireContrastIn(given.claim ?? null);

  // The examples are tried before the lock is taken, since that waits for a model.
  const tried = await getCorrection(ctx, id);
  const broken = meetsExamples(tried, given) ? await brokenBy(ctx, tried, withEdit(tried, given)) : [];

  return decide(ctx, request, async (changes, correction, cause) => {
    if (revision === undefined) await requireNoUnseenDecision(changes, correction);
    const edited = withEdit(correction, given);
    if (isDeepStrictEqual(edited, correction)) return correction;
    requireCoherent(edited);
    edited.version++;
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

    if (meetsExamples(correction, given)) {
      if (differ(correction, tried, ["version", "examples"])) {
        throw new Refusal("conflict", `${id} changed while the edit was tried on its examples. Send it again.`);
      }
      if (broken.length > 0 && !dropBrokenExamples) throw wouldBreak(broken);
      const brokenIds = new Set(broken.map(({ example }) => example.exampleId));
      edited.examples = correction.examples.filter(({ exampleId }) => !brokenIds.has(exampleId));
    }

    if (correction.status === "active") {
      const save = (placed: Partial<Correction>) => changes.apply(correction, "edit", { ...edited, ...placed }, cause);
      if (reworded || hasExpired(correction, changes.now)) return supersede(changes, edited, cause, save);
      if (differ(edited, correction, ["effectiveAt", "expiresAt"])) return reschedule(changes, edited, cause, save);
    }
    return changes.apply(correction, reworded && correction.status === "validated" ? "reword" : "edit", edited, cause);
  });
}

function withEdit(correction: Correction, given: Partial<Correction>): Correction {
  const edited = { ...correction, ...given };
  if (given.claim === undefined && differ(edited, correction, WORDING)) edited.claim = null;
  if (edited.kind === "rule" && correction.kind === "fact") edited.inheritedWrong = given.inheritedWrong ?? [];
  if (edited.kind === "fact" && correction.kind === "rule") edited.always = given.always ?? false;
  // The database has its keys in another order, which the audit trail would take for a change.
  if (!differ(edited, correction, ["claim"])) edited.claim = correction.claim;
  if (!differ(edited, correction, ["audience"])) edited.audience = correction.audience;
  else edited.overriddenBy = offersOver(correction);
  return edited;
}

function meetsExamples(correction: Correction, given: Partial<Correction>): boolean {
  return correction.examples.length > 0 && differ(withEdit(correction, given), correction, JUDGED);
}

function differ(a: Correction, b: Correction, fields: readonly (keyof Correction)[]): boolean {
  return fields.some((field) => !isDeepStrictEqual(a[field], b[field]));
}

function wouldBreak(broken: readonly BrokenExample[]): Refusal {
  const ids = broken.map(({ example }) => example.exampleId).join(", ");
  const details = broken.map(({ example, why }) => `${example.exampleId}: "${shortened(example.answer)}" ${why}.`);
  const way = `Send dropBrokenExamples: true to save it and remove ${broken.length === 1 ? "that example" : "them"}.`;
  return new Refusal("conflict", `examples: this edit would break ${ids}. ${way}`, { details });
}
