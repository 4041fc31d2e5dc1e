import type { Claim } from "./claim.ts";
import { saysTheSame } from "./contrast.ts";

export function relate(submitted: Claim, rival: Claim): "replaces" | "old_news" | "unlinked" {
  const knownWrong = (text: string) => [rival.wrongPattern, ...rival.inheritedWrong].some((w) => saysTheSame(w, text));
  if (saysTheSame(submitted.wrongPattern, rival.correctAnswer)) return "replaces";
  if (knownWrong(submitted.correctAnswer)) return "old_news";
  return knownWrong(submitted.wrongPattern) ? "replaces" : "unlinked";
}

export function inherit(successor: Claim, replaced: readonly Claim[]): string[] {
  const texts = replaced.flatMap((claim) => [claim.wrongPattern, ...claim.inheritedWrong, claim.correctAnswer]);
  const kept = [successor.correctAnswer, successor.wrongPattern];
  for (const text of [...successor.inheritedWrong, ...texts]) {
    if (!kept.some((other) => saysTheSame(other, text))) kept.push(text);
  }
  return kept.slice(2);
}
