import { type Listing, listingOf } from "./languages/lexicon.ts";
import { isEnglishWord, WEIGHT, weightOf } from "./rarity.ts";
import { LONGEST_STEMMED, stem } from "./stem.ts";
import { type Term, termOf } from "./term.ts";

/** All that can be known of a word without its sentence. */
export interface Word {
  kind: "letters" | "digits" | "link" | "mark";
  /** In lower case. */
  form: string;
  /** How many characters of the text it stands for. */
  length: number;
  spelling: Term;
  /** Shared by the word's inflections. */
  term: Term;
  /** Its first letters, which it shares with the words derived from it. */
  root: Term;
  weight: number;
  letterCase: "lower" | "capital" | "upper";
  inDictionary: boolean;
  /** The word holds its own negation, and `term` is that of its opposite: "unpaid". */
  negative: boolean;
  listing: Listing | undefined;
}

/** Prefixes that negate only with these endings: "invalid" and "unpaid", but not "income" or "union". */
const NEGATIVE_PREFIX =
  /^(?:un(?!der|it)(?=.+(?:ble|ed|aid|al|ary|afe|ure))|(?:in|im|ir|il)(?=.+(?:ble|valid|alid|egal|tive|lete)$)|non|dis(?=allow))/;
const ROOT_LENGTH = 5;

export function wordOf(written: string, kind: Word["kind"], length = written.length): Word {
  const form = written.toLowerCase();
  const opposite = kind === "letters" ? oppositeOf(form) : undefined;
  return {
    kind,
    form,
    length,
    spelling: termOf(form),
    term: kind === "letters" ? stemOf(opposite ?? form) : termOf(form),
    root: termOf(kind === "letters" && !/\d./.test(form) ? form.slice(0, ROOT_LENGTH) : form),
    weight: form.length === 1 && /\p{sc=Han}/u.test(form) ? WEIGHT.character : weightOf(form),
    letterCase: letterCaseOf(written, form),
    inDictionary: isEnglishWord(form),
    negative: opposite !== undefined,
    listing: listingOf(form),
  };
}

/** The stem depends on the script alone, so a word has one term even where its sentence's language is misjudged. */
export function stemOf(form: string): Term {
  return termOf(stem(form));
}

function oppositeOf(form: string): string | undefined {
  if (form.length > LONGEST_STEMMED) return undefined;
  const rest = form.replace(NEGATIVE_PREFIX, "");
  return rest !== form && rest.length > 3 && isEnglishWord(rest) ? rest : undefined;
}

function letterCaseOf(written: string, form: string): Word["letterCase"] {
  if (written === form) return "lower";
  return written.length > 1 && written === written.toUpperCase() ? "upper" : "capital";
}
