import type { Correction } from "../client/index.ts";
import { writeConditions } from "../memory/corrections/files/conditions.ts";
import { labelled } from "./terminal.ts";

export function inBrief(correction: Correction, indent = ""): string[] {
  const { correctionId, revision, status, staleness, standing, domain } = correction;
  const remark = staleness === "fresh" ? standing !== "in_service" && standing : staleness;
  return [
    `${indent}${correctionId}  ${status}${remark ? ` (${remark})` : ""}  ${domain}  revision ${revision}`,
    ...labelled(whatItSays(correction), `${indent}  `),
  ];
}

export function inFull(correction: Correction): string[] {
  return labelled({
    Id: correction.correctionId,
    Version: correction.version,
    Revision: correction.revision,
    Status: correction.status,
    Standing: correction.standing,
    Staleness: correction.staleness,
    Domain: correction.domain,
    ...whatItSays(correction),
    "Also wrong": correction.inheritedWrong.join(" | "),
    Explanation: correction.explanation,
    Source: correction.sourceRef,
    Keywords: correction.trigger.keywords.join(", "),
    Entities: correction.trigger.entities.join(", "),
    Submitted: `${correction.submittedAt} by ${correction.submittedBy}`,
    Confirmations: correction.confirmCount,
    "Replaced by": correction.replacedBy,
    Deprecated: correction.deprecatedAt && `${correction.deprecatedAt} ${correction.deprecatedReason ?? ""}`,
  });
}

function whatItSays({ kind, always, question, wrongPattern, correctAnswer, when, effectiveAt, expiresAt }: Correction) {
  return {
    Question: question,
    Wrong: wrongPattern,
    [kind === "rule" ? "Rule" : "Correct"]: correctAnswer,
    Served: always ? "always" : null,
    When: when && writeConditions(when),
    Effective: effectiveAt,
    Expires: expiresAt,
  };
}
