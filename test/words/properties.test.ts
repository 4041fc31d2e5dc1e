import fc from "fast-check";
import { expect, it } from "vitest";
import { saysTheSame } from "../../src/memory/corrections/claim/contrast.ts";
import { inherit, relate } from "../../src/memory/corrections/claim/supersession.ts";
import { readConversation } from "../../src/text/conversation.ts";
import { read } from "../../src/text/statements.ts";
import { byWords, correction as correctionOf, indexOf } from "./cases.ts";

const RUNS = { seed: 20_261_225, numRuns: 1500 };
const WORDS =
  `annual leave refund Pro plan Bern is was not no never used to if that and but or from myth yes 12 15 twelve 1,200 5.50 $ € % days weeks
  March 2026-03-04 5pm per month unpaid non - , . ? : " {" ": } [ ] ( ) | --- # ** 年假 不是 十二 天 ではなく 연차는 아니라 nicht не constructor __proto__`.split(
    /\s+/,
  );

const prose = fc.array(fc.constantFrom(...WORDS, "\n", "\n- "), { maxLength: 14 }).map((words) => words.join(" "));
const text = fc.oneof(
  { arbitrary: prose, weight: 4 },
  { arbitrary: fc.string({ unit: "binary", maxLength: 30 }), weight: 1 },
);
/** Real corrections differ from their wrong text in a word or two. */
const edited = fc
  .tuple(text, text, text, text)
  .map(([start, wrong, correct, end]) => [`${start} ${wrong} ${end}`, `${start} ${correct} ${end}`] as const);
const corrections = fc
  .tuple(
    fc.oneof(fc.tuple(text, text), edited),
    fc.option(text),
    fc.array(text, { maxLength: 2 }),
    fc.array(text, { maxLength: 2 }),
  )
  .filter(([[wrong, correct]]) => read(wrong).length * read(correct).length > 0 && !saysTheSame(wrong, correct))
  .map(([[wrong, correct], question, keywords, inheritedWrong]) =>
    correctionOf(wrong, correct, { question, keywords, inheritedWrong }),
  );

it("blocks a correction's own wrong text and passes its own correct text, asked its own question", async () => {
  await fc.assert(
    fc.asyncProperty(corrections, async (correction) => {
      const blocks = async (answer: string) =>
        (await byWords(indexOf(correction), { answer, query: correction.question ?? undefined })).blocks;
      expect(await blocks(correction.wrongPattern)).toHaveLength(1);
      expect(await blocks(correction.correctAnswer)).toEqual([]);
    }),
    RUNS,
  );
});

it("keeps spans within the answer and scores within 0 and 1, and gives each hit a reason", async () => {
  await fc.assert(
    fc.asyncProperty(corrections, text, async (correction, extra) => {
      const index = indexOf(correction);
      const answer = `${extra}\n${correction.wrongPattern}`;
      const { blocks, warnings, passed } = await byWords(index, { answer, query: extra });
      for (const { span, reason } of [...blocks, ...warnings, ...passed]) {
        expect(0 <= span.start && span.start <= span.end && span.end <= answer.length).toBe(true);
        expect(reason).toMatch(/^It .*\.$/s);
      }
      for (const { score } of index.search(readConversation({ query: answer }).question.tokens))
        expect(score > 0 && score <= 1).toBe(true);
    }),
    RUNS,
  );
});

it("lets any correction be flipped back, and never inherits the correct text", () => {
  fc.assert(
    fc.property(corrections, (correction) => {
      const flipped = {
        ...correction,
        correctionId: "flipped",
        wrongPattern: correction.correctAnswer,
        correctAnswer: correction.wrongPattern,
        inheritedWrong: [],
      };
      expect(indexOf(correction).rivalsOf(flipped)).toEqual([correction]);
      expect(relate(flipped, correction)).toBe("replaces");
      expect(inherit(flipped, [correction])).not.toContain(flipped.correctAnswer);
    }),
    { ...RUNS, numRuns: 500 },
  );
});
