import { describe, expect, it } from "vitest";
import type { Claim } from "../../src/memory/corrections/claim/claim.ts";
import { CorrectionIndex } from "../../src/memory/corrections/index/correction-index.ts";

type Answer = string | [query: string, answer: string];

export interface Case extends Partial<Claim> {
  wrong: string;
  correct: string;
  blocks?: Answer[];
  passes?: Answer[];
}

export function claim(wrongPattern: string, correctAnswer: string, rest: Partial<Claim> = {}): Claim {
  const correctionId = `${wrongPattern} → ${correctAnswer}`;
  return {
    correctionId,
    domain: "main",
    question: null,
    wrongPattern,
    correctAnswer,
    inheritedWrong: [],
    keywords: [],
    entities: [],
    aliases: [],
    ...rest,
  };
}

export function indexOf(...claims: Claim[]): CorrectionIndex<Claim> {
  const index = new CorrectionIndex<Claim>();
  for (const each of claims) index.add(each);
  return index;
}

/** One test for each answer, against an index that holds only its correction. */
export function describeCases(cases: readonly Case[]): void {
  for (const { wrong, correct, blocks = [], passes = [], ...rest } of cases) {
    describe(`${wrong} → ${correct}`, () => {
      const index = indexOf(claim(wrong, correct, rest));
      const isBlocked = (given: Answer) =>
        index.check(typeof given === "string" ? { answer: given } : { query: given[0], answer: given[1] }).blocks
          .length > 0;
      for (const answer of blocks) it(`blocks ${JSON.stringify(answer)}`, () => expect(isBlocked(answer)).toBe(true));
      for (const answer of passes) it(`passes ${JSON.stringify(answer)}`, () => expect(isBlocked(answer)).toBe(false));
    });
  }
}
