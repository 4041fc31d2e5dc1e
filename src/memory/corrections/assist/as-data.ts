import { asData } from "../../../platform/models/prompt-data.ts";
import type { Correction } from "../correction.ts";

/** What a correction claims, for a model to read. */
export function claimAsData({ question, wrongPattern, correctAnswer }: Correction, alsoWrong: string[] = []): string {
  const wrong = [wrongPattern, ...alsoWrong].map((text) => asData("wrong", text));
  return asData("question", question) + wrong.join("") + asData("correct", correctAnswer);
}
