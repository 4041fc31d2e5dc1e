import { fingerprintOf } from "../../../text/fingerprint.ts";
import { read, type Statement } from "../../../text/statements.ts";
import { contrastsOf } from "./contrast.ts";
import { likenessOf, likenessOfTexts, outdatedIn } from "./restatement.ts";
import type { Texts } from "./texts.ts";
import { rightValuesIn, wrongValuesIn } from "./values.ts";

type Text = readonly Statement[];

/** What a trusted submission means for an active rival. The first rule that fits decides. */
export function relate(submitted: Texts, rival: Texts): "replaces" | "old_news" | "unlinked" | "agrees" {
  const [wrong, correct, rivalCorrect] = [
    read(submitted.wrongPattern),
    read(submitted.correctAnswer),
    read(rival.correctAnswer),
  ];
  const rivalKnowsWrong = (text: Text) => wrongTextsOf(rival).some((known) => repeats(text, read(known), rivalCorrect));

  if (callsWrong(submitted, rival)) return "replaces";
  if (rivalKnowsWrong(correct)) return "old_news";
  if (!submitted.wrongPattern) return relateFact(submitted, rival);
  if (!rival.wrongPattern && givesValueOf(correct, wrong)(rivalCorrect)) return "agrees";
  return rivalKnowsWrong(wrong) ? "replaces" : "unlinked";
}

/** Whether its own wrong text has the other's correct value. */
export function callsWrong({ wrongPattern, correctAnswer }: Texts, other: Texts): boolean {
  return repeats(read(other.correctAnswer), read(wrongPattern), read(correctAnswer));
}

/** A new answer to a question is an updated row, and replaces the old one even if only its wording is new. */
function relateFact(fact: Texts, rival: Texts): "replaces" | "unlinked" | "agrees" {
  if (outdatedTextsOf(rival, fact).length > 0) return "replaces";
  const [correct, rivalCorrect] = [read(fact.correctAnswer), read(rival.correctAnswer)];
  if (rival.wrongPattern && givesValueOf(rivalCorrect, read(rival.wrongPattern))(correct)) return "agrees";
  if (fact.question && rival.question) return "replaces";
  const likeness = likenessOfTexts(correct, rivalCorrect);
  return likeness === "same" ? "agrees" : likeness === "other_value" ? "replaces" : "unlinked";
}

/** The texts that a successor holds to be wrong besides its own, one for each value. */
export function inherit(successor: Texts, replaced: readonly Texts[]): string[] {
  if (replaced.length + successor.inheritedWrong.length === 0) return [];
  const [wrong, correct] = [read(successor.wrongPattern), read(successor.correctAnswer)];
  const candidates = [
    ...successor.inheritedWrong,
    ...replaced.flatMap((old) => [
      ...wrongTextsOf(old).filter(
        (text) => successor.wrongPattern || !repeats(correct, read(text), read(old.correctAnswer)),
      ),
      ...(isLinkedByValue(successor, old) ? [old.correctAnswer] : outdatedTextsOf(old, successor)),
    ]),
  ];
  const isRight = successor.wrongPattern ? givesValueOf(correct, wrong) : (text: Text) => isStatedIn(correct, text);
  const covered = [isRight, givesValueOf(wrong, correct)];
  return candidates.filter((candidate) => {
    const text = read(candidate);
    if (covered.some((gives) => gives(text))) return false;
    covered.push(givesValueOf(text, correct));
    return true;
  });
}

function wrongTextsOf({ wrongPattern, inheritedWrong }: Texts): string[] {
  return wrongPattern ? [wrongPattern, ...inheritedWrong] : [...inheritedWrong];
}

/** Then the wrong texts show what the value is. Otherwise the correct ones must show that it differs. */
function isLinkedByValue(successor: Texts, old: Texts): boolean {
  return successor.wrongPattern !== "" && old.wrongPattern !== "" && relate(successor, old) !== "unlinked";
}

function outdatedTextsOf(old: Texts, successor: Texts): string[] {
  const question = read(old.question && successor.question ? successor.question : "");
  return outdatedIn(read(old.correctAnswer), read(successor.correctAnswer), question).map(({ text }) => text);
}

function isStatedIn(whole: Text, text: Text): boolean {
  const isStated = (sentence: Statement) => whole.some((other) => likenessOf(sentence, other) === "same");
  return fingerprintOf(text) === fingerprintOf(whole) || text.every(isStated);
}

/** A text of several sentences that also gives the right value says the wrong one of something else. */
function repeats(text: Text, wrong: Text, right: Text): boolean {
  if (!givesValueOf(wrong, right)(text)) return false;
  return text.length === 1 || fingerprintOf(text) === fingerprintOf(wrong) || !givesValueOf(right, wrong)(text);
}

/** A test for whether a text on the same subject gives the value that `model` gives and `foil` does not. */
export function givesValueOf(model: Text, foil: Text): (text: Text) => boolean {
  const fingerprint = fingerprintOf(model);
  const foilPrint = fingerprintOf(foil);
  if (fingerprint === foilPrint || model.length === 0) return () => false;
  const contrasts = foil.length > 0 ? contrastsOf(model, foil) : [];
  return (text) => {
    const print = fingerprintOf(text);
    if (print === fingerprint || print === foilPrint) return print === fingerprint;
    return contrasts.some((contrast) =>
      text.some(
        ({ tokens }) => wrongValuesIn(tokens, contrast).length > 0 && rightValuesIn(tokens, contrast).length === 0,
      ),
    );
  };
}
