import { describe, expect, it } from "vitest";
import { check } from "../../src/memory/corrections/check/pipeline.ts";
import type { Texts } from "../../src/memory/corrections/claim/texts.ts";
import { CorrectionIndex } from "../../src/memory/corrections/index/correction-index.ts";

type Answer = string | [query: string, answer: string];

export interface Case extends Partial<Texts> {
  wrong: string;
  correct: string;
  blocks?: Answer[];
  /** Blocked for a value that is neither the wrong nor the right one. */
  contradicts?: Answer[];
  /** Mistakes that the words alone cannot be certain of. */
  doubts?: Answer[];
  passes?: Answer[];
}

export function correction(wrongPattern: string, correctAnswer: string, rest: Partial<Texts> = {}): Texts {
  const correctionId = `${wrongPattern} → ${correctAnswer}`;
  return {
    correctionId,
    domain: "main",
    kind: "fact",
    question: null,
    wrongPattern,
    correctAnswer,
    inheritedWrong: [],
    keywords: [],
    entities: [],
    aliases: [],
    claim: null,
    examples: [],
    ...rest,
  };
}

export function indexOf(...claims: Texts[]): CorrectionIndex<Texts> {
  const index = new CorrectionIndex<Texts>();
  for (const each of claims) index.add(each);
  return index;
}

/** The pipeline's verdict with no model. */
export const byWords = (index, checked, scope = {}) => check({ index, scope }, checked);

/** One test for each answer, with no model, against an index that holds only its correction. */
export function describeCases(cases: readonly Case[]): void {
  for (const { wrong, correct, blocks = [], contradicts = [], doubts = [], passes = [], ...rest } of cases) {
    describe(`${wrong} → ${correct}`, () => {
      const index = indexOf(correction(wrong, correct, rest));
      async function verdictOn(given: Answer) {
        const verdict = await byWords(
          index,
          typeof given === "string" ? { answer: given } : { query: given[0], answer: given[1] },
        );
        const [block] = verdict.blocks;
        if (!block) return verdict.warnings[0]?.doubt;
        return block.reason.startsWith("It contradicts") ? "contradicts" : "wrong";
      }
      for (const answer of blocks)
        it(`blocks ${JSON.stringify(answer)}`, async () => expect(await verdictOn(answer)).toBe("wrong"));
      for (const answer of contradicts)
        it(`takes ${JSON.stringify(answer)} for a third value`, async () =>
          expect(await verdictOn(answer)).toBe("contradicts"));
      for (const answer of doubts)
        it(`is unsure of ${JSON.stringify(answer)}`, async () => expect(await verdictOn(answer)).toBe("unsure"));
      for (const answer of passes)
        it(`passes ${JSON.stringify(answer)}`, async () =>
          expect(["wrong", "contradicts"]).not.toContain(await verdictOn(answer)));
    });
  }
}
