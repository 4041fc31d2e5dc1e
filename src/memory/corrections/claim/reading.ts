import { fingerprintOf } from "../../../text/fingerprint.ts";
import { read, type Statement } from "../../../text/statements.ts";
import type { Claim } from "./claim.ts";
import { type Contrast, contrastsOf, type Setting } from "./contrast.ts";

/** A claim with its texts read. It is large, and lives only while the claim is being filed or compared. */
export interface Reading extends Setting {
  claim: Claim;
  wrong: readonly Statement[];
  correct: readonly Statement[];
  /** The wrong text, then each inherited one that the correct text has not come to agree with. */
  allWrong: readonly (readonly Statement[])[];
  /** Of the claim's own wrong text. */
  contrasts: readonly Contrast[];
}

/** A submission is compared with its rivals and then filed, so the same texts are asked for several times running. */
let last: Reading | undefined;

export function readClaim(claim: Claim): Reading {
  last = last && hasSameTexts(last.claim, claim) ? { ...last, claim } : readTexts(claim);
  return last;
}

/** Like `saysTheSame`, for a claim that is about to be filed, and so will be read anyway. */
export function correctsNothing(claim: Claim): boolean {
  const { wrong, allWrong } = readClaim(claim);
  return !allWrong.includes(wrong);
}

function hasSameTexts(a: Claim, b: Claim): boolean {
  const sameList = (field: "inheritedWrong" | "keywords" | "entities") =>
    a[field].length === b[field].length && a[field].every((text, i) => text === b[field][i]);
  return (
    a.wrongPattern === b.wrongPattern &&
    a.correctAnswer === b.correctAnswer &&
    a.question === b.question &&
    sameList("inheritedWrong") &&
    sameList("keywords") &&
    sameList("entities")
  );
}

function readTexts(claim: Claim): Reading {
  const wrong = read(claim.wrongPattern);
  const correct = read(claim.correctAnswer);
  const setting = {
    question: read(claim.question ?? ""),
    keywords: [...claim.keywords, ...claim.entities].flatMap(read),
  };
  const correctPrint = fingerprintOf(correct);
  const allWrong = [wrong, ...claim.inheritedWrong.map(read)].filter((text) => fingerprintOf(text) !== correctPrint);
  return { claim, wrong, correct, allWrong, contrasts: contrastsOf(wrong, correct, setting), ...setting };
}
