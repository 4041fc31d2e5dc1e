import { LANGUAGES, type Listing, type Meaning } from "../languages/lexicon.ts";
import { PERIODS } from "../languages/units.ts";
import { WEIGHT } from "./rarity.ts";
import type { Piece } from "./scan.ts";
import { pair, termOf } from "./term.ts";
import type { Token } from "./token.ts";
import { stemOf } from "./word.ts";

export const ENGLISH = 0;
/** German capitalises every noun, so there a capital is no sign of a name. */
const GERMAN = LANGUAGES.findIndex(({ name }) => name === "de");
const JAPANESE = LANGUAGES.findIndex(({ name }) => name === "ja");

const REPLY = { yes: termOf("reply yes"), no: termOf("reply no") };
/** Signs that carry meaning as words do: "<", "✓". */
const SYMBOL = /^[\p{So}<>=≤≥≠]/u;
const HIRAGANA = /^\p{sc=Hiragana}/u;

/** The position in LANGUAGES of the language that most of a sentence's listed words belong to. */
export function languageOf(pieces: readonly Piece[]): number {
  const votes = LANGUAGES.map(() => 0);
  for (let i = 0; i < pieces.length; i++) {
    const word = pieces[i]?.word;
    if (!word?.listing) continue;
    const { meanings } = word.listing;
    // The "Los" of Los Angeles makes no sentence Spanish.
    const mayBeName = i > 0 && word.letterCase !== "lower";
    for (let language = 0; language < meanings.length; language++) {
      const meaning = meanings[language];
      if (!meaning || (mayBeName && !meaning.unit)) continue;
      const tellsElsewhere = language === ENGLISH && meanings.length > 1;
      votes[language] = (votes[language] ?? 0) + (!meaning.telling ? 0 : tellsElsewhere ? 0.4 : 1);
    }
  }
  return votes.indexOf(Math.max(...votes));
}

/** Gives each word or listed phrase of a sentence its role and weight. */
export function tokenize(pieces: readonly Piece[], language: number): Token[] {
  const tokens: Token[] = [];
  const words = pieces.filter((_, i) => !joinsWords(pieces, i));
  const shouts = words.every(({ word }) => word.kind !== "letters" || word.letterCase !== "lower");
  for (let i = 0; i < words.length; ) {
    const first = words[i];
    if (!first) break;
    const token = plainToken(first);
    i = extendToPhrase(token, words, i, language);
    classify(token, tokens.at(-1), words[i], language, shouts);
    tokens.push(token);
  }
  return tokens;
}

/** The hyphen of "12-day" or "non-refundable", unlike that of "3-5", stands for a space. */
function joinsWords(pieces: readonly Piece[], i: number): boolean {
  const hyphen = pieces[i];
  if (hyphen?.word.form !== "-") return false;
  const [before, after] = [pieces[i - 1], pieces[i + 1]];
  if (before?.end !== hyphen.start || after?.start !== hyphen.end) return false;
  return (
    after.word.kind === "letters" || (before.word.kind === "letters" && !before.word.listing?.meanings[ENGLISH]?.unit)
  );
}

function plainToken({ word, start, end }: Piece): Token {
  const { term, spelling, weight } = word;
  return {
    word,
    start,
    end,
    meaning: undefined,
    role: "content",
    term,
    spelling,
    weight,
    isName: false,
    quantity: undefined,
    clause: 0,
    stance: 0,
  };
}

/** Stretches a token over the longest listed phrase that it begins, and returns the position after it. */
function extendToPhrase(token: Token, words: readonly Piece[], at: number, language: number): number {
  let after = at + 1;
  let { spelling } = token;
  let listing = token.word.listing;
  for (let i = at; listing; ) {
    const meaning = meaningIn(listing, language);
    if (meaning) {
      token.meaning = meaning;
      token.spelling = spelling;
      token.end = words[i]?.end ?? token.end;
      after = i + 1;
    }
    const next = words[++i]?.word;
    if (!next) break;
    listing = listing.longer?.get(next.form);
    spelling = pair(spelling, next.spelling);
  }
  if (after > at + 1) token.term = token.spelling;
  return after;
}

/** Signs and abbreviations of units are listed once, under English, and every language may use them. */
function meaningIn({ meanings }: Listing, language: number): Meaning | undefined {
  const english = meanings[ENGLISH];
  return meanings[language] ?? (english?.unit || english?.scale ? english : undefined);
}

function classify(
  token: Token,
  previous: Token | undefined,
  next: Piece | undefined,
  language: number,
  shouts: boolean,
): void {
  const { word, meaning } = token;
  const opensSentence = !previous || (previous.role === "mark" && previous.word.form !== ",");
  if (word.kind === "mark" && !SYMBOL.test(word.form)) return setRole(token, "mark", WEIGHT.grammar);
  if (
    meaning?.reply &&
    opensSentence &&
    (!next || next.word.kind === "mark") &&
    !/[$€£¿¡]/.test(next?.word.form ?? "")
  ) {
    token.term = REPLY[meaning.reply];
    return setRole(token, meaning.reply, WEIGHT.light);
  }
  if (meaning?.synonym) token.term = stemOf(meaning.synonym);

  // "Plan A", "the US" and "IT support" hold names, which only their capitals tell from grammar.
  const isInitial =
    word.form.length === 1 && word.letterCase === "capital" && word.form !== "i" && previous?.role === "content";
  const isAcronym =
    word.letterCase === "upper" && !shouts && word.form.length <= 3 && meaning?.role !== "not" && word.form !== "no";
  const role = isInitial || (isAcronym && meaning?.role !== "present") ? undefined : meaning?.role;
  if (role === "light" || role === "generic") return setRole(token, role, WEIGHT[role]);
  if (role === "change" || role === "untrue" || role === "beyond") return setRole(token, role, WEIGHT.generic);
  if (role) return setRole(token, role, WEIGHT.grammar);
  if (meaning?.unit && PERIODS.has(meaning.unit) && word.weight !== WEIGHT.character) {
    token.term = termOf(`per ${meaning.unit}`);
    return setRole(token, "period", WEIGHT.generic);
  }
  if (language === JAPANESE && HIRAGANA.test(word.form)) return setRole(token, "light", WEIGHT.light);

  const capitalised = word.letterCase !== "lower" && language !== GERMAN;
  const isCode = word.kind === "link" || (word.kind === "letters" && !word.inDictionary && /\d/.test(word.form));
  token.isName = isCode || (capitalised && (!opensSentence || (language === ENGLISH && !word.inDictionary)));
  if (token.isName) token.weight = word.inDictionary ? word.weight + WEIGHT.generic : WEIGHT.name;
}

function setRole(token: Token, role: Token["role"], weight: number): void {
  token.role = role;
  token.weight = weight;
}
