import { type Piece, scan } from "./scan.ts";

/** A sentence with no end in sight is cut, so that work on it stays bounded. The overlap keeps a claim in one piece. */
export const LONGEST_SENTENCE = 200;
const OVERLAP = 16;

const ABBREVIATIONS = new Set(
  "mr mrs ms dr prof st jr sr vs approx ca inc ltd co corp dept est max min jan feb mar apr jun jul aug sep sept oct nov dec".split(
    " ",
  ),
);

/** The sentences of a folded line. `offset` is where it starts in the whole. */
export function* sentencesOf(line: string, offset: number): Generator<Piece[]> {
  let sentence: Piece[] = [];
  for (const piece of scan(line, offset)) {
    if (endsBefore(sentence, piece)) {
      yield sentence;
      sentence = [];
    } else if (sentence.length >= LONGEST_SENTENCE) {
      yield sentence;
      sentence = sentence.slice(-OVERLAP);
    }
    sentence.push(piece);
  }
  if (sentence.length > 0) yield sentence;
}

function endsBefore(sentence: readonly Piece[], next: Piece): boolean {
  const closesQuote = sentence.at(-1)?.word.form === '"';
  const at = sentence.length - (closesQuote ? 2 : 1);
  const stop = sentence[at]?.word;
  if (stop?.kind !== "mark") return false;
  if ("。！？".includes(stop.form)) return true;
  if (!".!?".includes(stop.form) || sentence.at(-1)?.end === next.start) return false;
  if (closesQuote || sentence[at - 1]?.word.form === ".") return next.word.letterCase !== "lower";
  const before = sentence[at - 1]?.word;
  // Some names end in a mark: "Yahoo! is …".
  if (stop.form === "!" && before?.letterCase === "capital" && !before.listing)
    return next.word.letterCase !== "lower" || next.word.kind !== "letters";
  if (stop.form !== "." || !before) return true;
  if (before.kind === "digits")
    return !(
      before.form.length <= 2 && next.word.listing?.meanings.some((meaning, language) => language > 0 && meaning?.month)
    );
  const isInitial =
    before.form.length === 1 && before.letterCase === "capital" && !next.word.listing && !next.word.inDictionary;
  return (
    !isInitial &&
    !(
      ABBREVIATIONS.has(before.form) &&
      (next.word.kind !== "letters" || next.word.letterCase === "lower" || before.letterCase === "capital")
    )
  );
}
