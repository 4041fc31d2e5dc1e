import { fingerprintOf } from "../../../text/fingerprint.ts";
import { read, type Statement } from "../../../text/statements.ts";
import { contrastsOf } from "./contrast.ts";
import type { Texts } from "./texts.ts";
import { rightValuesIn, wrongValuesIn } from "./values.ts";

type Text = readonly Statement[];

/** What a trusted submission means for an active rival. The first rule that fits decides. */
export function relate(submitted: Texts, rival: Texts): "replaces" | "old_news" | "unlinked" {
  const [wrong, correct, rivalCorrect] = [
    read(submitted.wrongPattern),
    read(submitted.correctAnswer),
    read(rival.correctAnswer),
  ];
  const knownWrong = [rival.wrongPattern, ...rival.inheritedWrong].map(read);
  const rivalKnowsWrong = (text: Text) => knownWrong.some((known) => givesValueOf(known, rivalCorrect)(text));

  if (givesValueOf(wrong, correct)(rivalCorrect)) return "replaces";
  if (rivalKnowsWrong(correct)) return "old_news";
  return rivalKnowsWrong(wrong) ? "replaces" : "unlinked";
}

/** The texts that a successor holds to be wrong besides its own, one for each value. */
export function inherit(successor: Texts, replaced: readonly Texts[]): string[] {
  if (replaced.length + successor.inheritedWrong.length === 0) return [];
  const [wrong, correct] = [read(successor.wrongPattern), read(successor.correctAnswer)];
  const candidates = [
    ...successor.inheritedWrong,
    ...replaced.flatMap((correction) => [
      correction.wrongPattern,
      ...correction.inheritedWrong,
      correction.correctAnswer,
    ]),
  ];
  const covered = [givesValueOf(correct, wrong), givesValueOf(wrong, correct)];
  return candidates.filter((candidate) => {
    const text = read(candidate);
    if (covered.some((gives) => gives(text))) return false;
    covered.push(givesValueOf(text, correct));
    return true;
  });
}

/** A test for whether a text on the same subject gives the value that `model` gives and `foil` does not. */
export function givesValueOf(model: Text, foil: Text): (text: Text) => boolean {
  const fingerprint = fingerprintOf(model);
  const foilPrint = fingerprintOf(foil);
  if (fingerprint === foilPrint) return () => false;
  const contrasts = contrastsOf(model, foil);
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
