import { fingerprintOf } from "../../../text/fingerprint.ts";
import { read, type Statement } from "../../../text/statements.ts";
import { type Contrast, contrastsOf, contrastsOfFact, type Setting } from "./contrast.ts";
import type { Texts } from "./texts.ts";

/** A correction with its texts read. It is large, and lives only while the correction is being filed or compared. */
export interface Reading extends Setting {
  correction: Texts;
  wrong: readonly Statement[];
  correct: readonly Statement[];
  /** The wrong text, if any, then each inherited one that the correct text has not come to agree with. */
  allWrong: readonly (readonly Statement[])[];
  /** Of the correction's own wrong text, or of the fact if it has none. A rule has none. */
  contrasts: readonly Contrast[];
}

/** A submission is compared with its rivals and then filed, so the same texts are asked for several times running. */
let last: Reading | undefined;

export function readTexts(correction: Texts): Reading {
  last = last && hasSameTexts(last.correction, correction) ? { ...last, correction } : readAfresh(correction);
  return last;
}

/** Like `saysTheSame`, for a correction that is about to be filed, and so will be read anyway. */
export function correctsNothing(correction: Texts): boolean {
  const { wrong, allWrong } = readTexts(correction);
  return wrong.length > 0 && !allWrong.includes(wrong);
}

function hasSameTexts(a: Texts, b: Texts): boolean {
  const sameList = (field: "inheritedWrong" | "keywords" | "entities") =>
    a[field].length === b[field].length && a[field].every((text, i) => text === b[field][i]);
  return (
    a.kind === b.kind &&
    a.wrongPattern === b.wrongPattern &&
    a.correctAnswer === b.correctAnswer &&
    a.question === b.question &&
    sameList("inheritedWrong") &&
    sameList("keywords") &&
    sameList("entities")
  );
}

function readAfresh(correction: Texts): Reading {
  const wrong = read(correction.wrongPattern);
  const correct = read(correction.correctAnswer);
  const setting = {
    question: read(correction.question ?? ""),
    keywords: [...correction.keywords, ...correction.entities].flatMap(read),
  };
  const correctPrint = fingerprintOf(correct);
  const allWrong = [wrong, ...correction.inheritedWrong.map(read)].filter(
    (text) => text.length > 0 && fingerprintOf(text) !== correctPrint,
  );
  const ofTexts = () => (wrong.length > 0 ? contrastsOf(wrong, correct, setting) : contrastsOfFact(correct, setting));
  return { correction, wrong, correct, allWrong, contrasts: correction.kind === "rule" ? [] : ofTexts(), ...setting };
}
