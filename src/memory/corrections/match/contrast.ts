import type { Claim } from "./claim.ts";

export function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

export function saysTheSame(wrong: string, correct: string): boolean {
  return wordsOf(wrong).join(" ") === wordsOf(correct).join(" ");
}

/** The words that the two texts of a claim share. */
export function anchorOf(claim: Claim): string[] {
  const correct = new Set(wordsOf(claim.correctAnswer));
  return wordsOf(claim.wrongPattern).filter((word) => correct.has(word));
}
