import { type Findings, invalid, shortened } from "../../../platform/files/findings.ts";
import { nearestName } from "../../../platform/nearest-name.ts";

const NAMES = ["wrong", "wrong answer", "wrong pattern", "incorrect"];

/** What people call a column of mistakes. An "Answer" that is left over stands beside a column of corrections. */
const HINT = new RegExp(
  [
    "wrong|incorrect|mistake|erron|hallucinat|outdated|\\bsaid\\b|\\b(?:not|never|don.?t) say",
    "^(?:(?:bad|false|old|original|previous|actual|given|(?:chat)?bot|ai|llm|model)(?:.?s)?[ _-]?)?(?:answer|response|reply|output)$",
    "^(?:bad|false|old|was|before|error)$",
    "falsch|faux|fausse|errad|errat[oa]|sbagliat|salah|неверн|ошиб|错误|誤|틀린",
  ].join("|"),
  "i",
);

/**
 * For a row that has no column for a wrong text, and so is a fact. If one of its `unknown` headings was meant for
 * that, a correction would be stored without its mistake.
 */
export function requireMeantAsFact(unknown: readonly string[], findings: Findings): void {
  const suspect = unknown.find((heading) => HINT.test(heading.trim()) || isSlip(heading));
  if (suspect) {
    const ways = "Name it wrong if so. If not, add an empty column called wrong";
    throw invalid(`${shortened(suspect)}: is not a field, and may hold the wrong text. ${ways}`);
  }
  if (unknown.length === 0) return;
  findings.warn("header", "no column is called wrong, so the rows are facts. Rename an ignored one if it holds that.");
}

/** A slip keeps nearly all of a name's letters, which "Warning" and "Short answer" do not. */
function isSlip(heading: string): boolean {
  const name = nearestName(heading, NAMES) ?? "";
  const letters = heading.toLowerCase().replace(/[^a-z]/g, "");
  const others = [...letters].filter((letter) => !name.includes(letter));
  return name !== "" && others.length <= 1 && Math.abs(name.replace(" ", "").length - letters.length) <= 1;
}
