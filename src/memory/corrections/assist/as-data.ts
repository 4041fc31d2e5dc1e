import { asData } from "../../../platform/models/prompt-data.ts";
import type { Correction } from "../correction.ts";

/** What a correction claims, for a model to read. A fact may have no <wrong>, and a <rule> stands in place of <correct>. */
export function claimAsData(
  { kind, question, wrongPattern, correctAnswer }: Correction,
  alsoWrong: string[] = [],
): string {
  const wrong = [wrongPattern, ...alsoWrong].map((text) => asData("wrong", text));
  return asData("question", question) + wrong.join("") + asData(kind === "rule" ? "rule" : "correct", correctAnswer);
}
