import type { Caller } from "../../../core/context.ts";
import { domainToWrite } from "../../../core/domains.ts";
import { actingRole } from "../../../core/keys/roles.ts";
import { Refusal } from "../../../platform/errors.ts";
import { saysTheSame } from "../claim/contrast.ts";
import { type Correction, candidateIds, fingerprintOf, type StoredClaim } from "../correction.ts";
import type { Submission } from "../fields.ts";

/** A submission as a correction that is not stored yet. Refuses one that the caller may not make. */
export function draftOf(caller: Caller, submission: Submission): Correction {
  const draft = uncheckedDraftOf(caller, submission);
  requireContrast(draft);
  return draft;
}

/** The same, even if its texts say the same, as those of a record from elsewhere may. */
export function uncheckedDraftOf(caller: Caller, submission: Submission): Correction {
  const identity = {
    domain: domainToWrite(caller, submission.domain),
    question: submission.question ?? null,
    wrongPattern: submission.wrong ?? "",
    correctAnswer: submission.correct,
    kind: submission.kind ?? "fact",
    audience: submission.when ?? null,
  };
  const draft: Correction = {
    correctionId: candidateIds(identity)[0],
    fingerprint: fingerprintOf(identity),
    ...identity,
    always: submission.always ?? false,
    revision: 0,
    version: 1,
    reviewRevision: 1,
    status: "suggested",
    staleness: "fresh",
    reviewReason: null,
    claim: null,
    examples: [],
    inheritedWrong: [],
    keywords: submission.keywords ?? [],
    entities: submission.entities ?? [],
    aliases: [],
    phrasings: [],
    explanation: submission.explanation ?? "",
    sourceRef: submission.source ?? "",
    sourceHash: submission.sourceHash ?? null,
    effectiveAt: submission.effectiveAt ?? null,
    expiresAt: submission.expiresAt ?? null,
    replacedBy: null,
    overriddenBy: [],
    changesAt: null,
    confirmCount: 0,
    falseBlockCount: 0,
    subject: submission.subject ?? null,
    submittedBy: submission.by ?? "api",
    submittedRole: caller.isModel ? "customer" : actingRole(caller.role, submission.role),
    submittedAt: new Date().toISOString(),
    validatedBy: null,
    validatedAt: null,
    lastValidatedAt: null,
    deprecatedAt: null,
    deprecatedReason: null,
  };
  requireCoherent(draft);
  return draft;
}

export function requireCoherent({ kind, always, effectiveAt, expiresAt }: Correction): void {
  if (always && kind !== "rule") {
    throw new Refusal("invalid_input", 'always: only a rule is served with every request. Add kind: "rule".');
  }
  if (effectiveAt && expiresAt && effectiveAt >= expiresAt) {
    throw new Refusal("invalid_input", `effectiveAt: ${effectiveAt} is not before expiresAt, ${expiresAt}.`);
  }
}

export function requireContrast(texts: Pick<Correction, "wrongPattern" | "correctAnswer">): void {
  if (!saysTheSame(texts.wrongPattern, texts.correctAnswer)) return;
  const fault = texts.wrongPattern ? "says the same as wrong, so there is nothing to correct" : "says nothing";
  throw new Refusal("invalid_input", `correct: ${fault}.`);
}

export function requireContrastIn(claim: StoredClaim | null): void {
  if (claim && saysTheSame(claim.wrong, claim.right)) {
    throw new Refusal("invalid_input", "claim.right: says the same as claim.wrong, so there is nothing to tell apart.");
  }
}
