import type { Role, Unit } from "./languages/language.ts";
import { ENGLISH, LANGUAGES, type Listing, type Meaning, OTHER } from "./languages/lexicon.ts";
import { PERIODS } from "./languages/units.ts";
import { WEIGHT } from "./rarity.ts";
import type { Piece } from "./scan.ts";
import { pair, termOf } from "./term.ts";
import type { Token } from "./token.ts";
import { stemOf, type Word } from "./word.ts";

export { ENGLISH };

/** German capitalises every noun, so there a capital is no sign of a name. */
const GERMAN = LANGUAGES.findIndex(({ name }) => name === "de");
const JAPANESE = LANGUAGES.findIndex(({ name }) => name === "ja");

/** Words of any other role are grammar, and weigh nothing. */
const ROLE_WEIGHTS: Partial<Record<Token["role"], number>> = {
  light: WEIGHT.light,
  yes: WEIGHT.light,
  no: WEIGHT.light,
  generic: WEIGHT.generic,
  period: WEIGHT.generic,
  change: WEIGHT.generic,
  untrue: WEIGHT.generic,
  beyond: WEIGHT.generic,
  apart: WEIGHT.generic,
};
const REPLY = { yes: termOf("reply yes"), no: termOf("reply no") };
/** Signs that carry meaning as words do: "<", "✓". */
const SYMBOL = /^[\p{So}<>=≤≥≠]/u;
const PER = new Set(["per", "/", "pro", "par", "por"]);
const HIRAGANA = /^\p{sc=Hiragana}/u;

/** What a word adds to a language's claim on its sentence. English starts ahead, so one stray word does not turn it. */
const VOTE = { telling: 1, shared: 0.4, dictionary: 0.3, unknown: 0.3, headStart: 0.45 };

/** The position in LANGUAGES of the language that most of a sentence's words belong to. */
export function languageOf(pieces: readonly Piece[]): number {
  const votes = LANGUAGES.map((): number => 0);
  let english = VOTE.headStart;
  let foreign = 0;
  for (let i = 0; i < pieces.length; i++) {
    const word = pieces[i]?.word;
    const meanings = word?.listing?.meanings ?? [];
    // Every language writes "kg" and "Rp".
    if (meanings[ENGLISH]?.unit && !word?.inDictionary) continue;
    if (meanings[ENGLISH] && word?.kind === "letters") english += meanings.length > 1 ? VOTE.shared : VOTE.telling;
    else if (word?.inDictionary && meanings.length === 0) english += VOTE.dictionary;
    else if (word?.kind === "letters" && word.letterCase === "lower" && !word.listing) foreign += VOTE.unknown;
    // The "Los" of Los Angeles makes no sentence Spanish.
    const mayBeName = i > 0 && word?.letterCase !== "lower" && pieces[i - 1]?.word.kind !== "mark";
    for (let language = ENGLISH + 1; language < meanings.length; language++) {
      const meaning = meanings[language];
      if (!meaning || (mayBeName && language !== GERMAN)) continue;
      votes[language] = (votes[language] ?? 0) + (meaning.telling ? VOTE.telling : VOTE.shared);
    }
  }
  // Words that no list has speak against English, and for no language in particular.
  const most = Math.max(...votes);
  if (english >= most + foreign) return ENGLISH;
  return most > 0 ? votes.indexOf(most) : OTHER;
}

/** Gives each word or listed phrase of a sentence its role and weight. */
export function tokenize(pieces: readonly Piece[], language: number): Token[] {
  const tokens: Token[] = [];
  const words = pieces.filter((_, i) => !joinsWords(pieces, i));
  const shouts = words.length > 2 && words.every(({ word }) => word.kind !== "letters" || word.letterCase !== "lower");
  for (let i = 0; i < words.length; ) {
    const first = words[i];
    if (!first) break;
    const token = plainToken(first);
    i = extendToPhrase(token, words, i, language);
    classify(token, { previous: tokens.at(-1), next: words[i]?.word, language, shouts });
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

interface Place {
  previous: Token | undefined;
  next: Word | undefined;
  language: number;
  /** No word of the sentence is in lower case, so its capitals mean nothing. */
  shouts: boolean;
}

function classify(token: Token, place: Place): void {
  const { word, meaning } = token;
  const role = roleOf(token, place);
  token.role = role;
  if (meaning?.synonym) token.term = stemOf(meaning.synonym);
  if (role === "yes" || role === "no") token.term = REPLY[role];
  if (role === "period") token.term = termOf(`per ${meaning?.unit}`);
  if (role !== "content") token.weight = ROLE_WEIGHTS[role] ?? WEIGHT.grammar;
  else if (isName(word, place)) {
    token.isName = true;
    token.weight = word.inDictionary ? word.weight + WEIGHT.generic : WEIGHT.name;
  }
}

function roleOf({ word, meaning }: Token, place: Place): Token["role"] {
  const { previous, next, language } = place;
  if (word.kind === "mark") return SYMBOL.test(word.form) ? "content" : "mark";
  if (meaning?.reply && opensSentence(previous) && (!next || (next.kind === "mark" && !next.listing)))
    return meaning.reply;
  if (meaning?.role && !isNameInDisguise(word, meaning.role, place)) return meaning.role;
  if (meaning?.unit && givesRate(meaning.unit, previous) && word.weight !== WEIGHT.character) return "period";
  return language === JAPANESE && HIRAGANA.test(word.form) ? "light" : "content";
}

/** "Second" and "min" mean other things too, so they give a rate only in "per second" or "/min". */
function givesRate(unit: Unit, previous: Token | undefined): boolean {
  if (PERIODS.has(unit)) return true;
  const before = previous?.word.form ?? "";
  return unit === "second" ? PER.has(before) : unit === "minute" && (PER.has(before) || before === "a");
}

/** "Plan A", "the US" and "the Team plan" hold names, which only their capitals tell from listed words. */
function isNameInDisguise(word: Word, role: Role, { previous, language, shouts }: Place): boolean {
  if (word.letterCase === "lower" || word.form === "i") return false;
  if (word.form.length === 1) return previous?.role === "content";
  if (shouts || language !== ENGLISH) return false;
  if (role === "not" || role === "without")
    return word.letterCase === "capital" && word.form.length > 3 && !opensSentence(previous);
  if (word.letterCase === "upper") return word.form.length === 2 && word.form !== "is" && word.form !== "ok";
  return !opensSentence(previous) && (role === "light" || role === "generic" || role === "and");
}

function isName(word: Word, { previous, next, language }: Place): boolean {
  if (word.kind === "link" || (word.kind === "letters" && !word.inDictionary && /\d/.test(word.form))) return true;
  if (word.letterCase === "lower" || language === GERMAN) return false;
  if (!opensSentence(previous)) return true;
  return language === ENGLISH && (!word.inDictionary || (next?.letterCase === "capital" && !next.inDictionary));
}

function opensSentence(previous: Token | undefined): boolean {
  return !previous || (previous.role === "mark" && previous.word.form !== ",");
}
