import { CLAUSE_ENDINGS, korean } from "./languages/east-asian.ts";
import { LANGUAGES, listedForms, listingOf } from "./languages/lexicon.ts";
import { Vocabulary } from "./vocabulary.ts";
import { type Word, wordOf } from "./word.ts";

const ENGLISH_CONTRACTIONS: Record<string, string> = { re: "are", ve: "have", ll: "will", d: "would", m: "am", s: "s" };
const IRREGULAR_BEFORE_NOT: Record<string, string> = { ca: "can", wo: "will", sha: "shall", ai: "is" };
const KOREAN = LANGUAGES.indexOf(korean);
const LONGEST_LISTED = 10;
/** By its first character, how long a listed word can be. Most characters start none, and need no search. */
const LONGEST_FROM = new Map(
  [...listedForms(), ...CLAUSE_ENDINGS.keys()]
    .sort((a, b) => a.length - b.length)
    .map((form) => [form[0], form.length]),
);

const DIGITS = new Map([..."零一二三四五六七八九", ..."영일이삼사오육칠팔구"].map((digit, i) => [digit, i % 10]));
DIGITS.set("〇", 0).set("两", 2).set("兩", 2);
const POWERS = new Map(
  Object.entries({
    十: 10,
    百: 100,
    千: 1e3,
    万: 1e4,
    萬: 1e4,
    亿: 1e8,
    億: 1e8,
    십: 10,
    백: 100,
    천: 1e3,
    만: 1e4,
    억: 1e8,
  }),
);
const HAN_NUMERAL = /^[零〇一二两兩三四五六七八九十百千万萬亿億]{1,16}/;
/** Korean digits are also everyday syllables, so a numeral needs a power of ten, or a unit after it. */
const KOREAN_NUMERAL =
  /^(?:[일이삼사오육칠팔구]?[십백천만억]){1,8}(?:[일이삼사오육칠팔구]?(?=일|개월|년|원|시간|분|주|달러)|[일이삼사오육칠팔구]?$)|^[삼오육칠팔구](?=일|개월|년)|^[일이삼사](?=주일|개월|년)/;

/** The vowel marks and stretches that Arabic may have or leave out. */
const UNWRITTEN = /[\u064b-\u0652]|\u0640/gu;

/** A run of Chinese or Japanese seldom comes twice, but its parts do. */
const knownParts = new Vocabulary<Word[]>();

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Splits a run of letters, which the scanner keeps short, into words. */
export function splitRun(run: string): Word[] {
  if (/^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u.test(run)) return splitChineseOrJapanese(run);
  if (/^\p{sc=Hangul}/u.test(run)) return splitKorean(run);
  if (/^[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u.test(run)) {
    return Array.from(segmenter.segment(run), ({ segment }) => part(segment));
  }
  // An identifier in code: refundWindowDays.
  if (/^[a-z]{2,}(?:[A-Z][a-z]+)+$/.test(run)) return run.split(/(?=[A-Z])/).map((word) => part(word.toLowerCase()));
  return splitContraction(run);
}

function part(text: string, length = text.length): Word {
  return wordOf(text.normalize("NFKC").replace(UNWRITTEN, ""), "letters", length);
}

function splitContraction(run: string): Word[] {
  const [, verb] = /^(.+)n't$/i.exec(run) ?? /^(can)not$/i.exec(run) ?? [];
  if (verb) return [part(lookUp(IRREGULAR_BEFORE_NOT, verb) ?? verb, run.length - 3), part("not", 3)];

  const [, head = "", tail = ""] = /^([^']+)'(.+)$/.exec(run) ?? [];
  const ending = lookUp(ENGLISH_CONTRACTIONS, tail);
  const isVerb = ending === "s" && /^(?:it|that|there|he|she|what|here|who)$/i.test(head);
  if (ending) return [part(head), part(isVerb ? "is" : ending, tail.length + 1)];
  if (/^(?:[cdjlmnst]|qu|jusqu)$/i.test(head)) return [part(head.toLowerCase(), head.length + 1), part(tail)];
  return listingOf(run.toLowerCase()) ? [part(run)] : splitCompound(run);
}

/** German and Indonesian write as one word what an answer may as well write as two. */
function splitCompound(run: string): Word[] {
  const [, kind, measure] =
    /^(\p{Lu}\p{Ll}{3,}?)s?(tagen?|kosten|gebühr(?:en)?|preis|dauer|frist|zeit)$/u.exec(run) ?? [];
  if (kind && measure) return [part(kind, run.length - measure.length), part(measure)];

  const [, period] = /^se(hari|minggu|bulan|tahun)$/i.exec(run) ?? [];
  if (period) return [part("suatu", 2), part(period)];

  const numerals = run.split(/(hundert|tausend)/i).filter(Boolean);
  const isNumber = numerals.every((numeral) => listingOf(numeral.toLowerCase()));
  return isNumber ? numerals.map((numeral) => part(numeral)) : [part(run)];
}

function lookUp(table: Record<string, string>, key: string): string | undefined {
  return Object.hasOwn(table, key.toLowerCase()) ? table[key.toLowerCase()] : undefined;
}

/**
 * Takes listed words and numerals whole, and other Chinese characters one by one. A dictionary would cut the same
 * phrase differently in different sentences, and then a correction and an answer would not share its words.
 */
function splitChineseOrJapanese(run: string): Word[] {
  const parts: Word[] = [];
  for (let rest = run; rest; ) {
    const head = rest.slice(0, LONGEST_FROM.get(rest[0]) ?? 0);
    const listed = longestListed(head, (length) => head.slice(0, length));
    const numeral = HAN_NUMERAL.exec(rest)?.[0] ?? "";
    const text =
      numeral.length > listed.length ? numeral : listed || (/^(?:\p{scx=Katakana}+|.)/u.exec(rest)?.[0] ?? rest);
    parts.push(
      ...(text === numeral
        ? [numeralPart(numeral)]
        : (knownParts.get(text) ?? knownParts.keep(text, listedParts(text)))),
    );
    rest = rest.slice(text.length);
  }
  return parts;
}

/** Korean has spaces, but glues particles and verb endings to its words. */
function splitKorean(run: string): Word[] {
  const numeral = KOREAN_NUMERAL.exec(run)?.[0];
  if (numeral) return [numeralPart(numeral), ...(numeral === run ? [] : splitKorean(run.slice(numeral.length)))];

  const ending = longestListed(run, (length) => run.slice(-length), isKoreanEnding);
  const stem = run.slice(0, run.length - ending.length);
  if (!ending || !stem) return listedParts(run);
  // Many nouns of two syllables end like a particle: 휴가 is not 휴 with 가.
  if (stem.length === 1 && ending.length === 1 && !listingOf(stem)) return [part(run)];
  return [...(ending.length > 1 ? splitKorean(stem) : splitKoreanNoun(stem)), ...listedParts(ending)];
}

/** The space in "보증 기간" is optional. */
function splitKoreanNoun(noun: string): Word[] {
  const [kind, head] = [noun.slice(0, -2), noun.slice(-2)];
  const isCompound = kind.length > 1 && listingOf(head)?.meanings[KOREAN]?.role === "generic";
  return isCompound ? [part(kind), part(head)] : [part(noun)];
}

function isKoreanEnding(text: string): boolean {
  const role = listingOf(text)?.meanings[KOREAN]?.role;
  return (
    CLAUSE_ENDINGS.has(text) ||
    (role !== undefined && role !== "generic" && !"안 못 약 수 저".split(" ").includes(text))
  );
}

function isListed(text: string): boolean {
  return CLAUSE_ENDINGS.has(text) || listingOf(text) !== undefined;
}

function longestListed(run: string, cut: (length: number) => string, accepts = isListed): string {
  for (let length = Math.min(run.length, LONGEST_LISTED); length > 0; length--) {
    if (accepts(cut(length))) return cut(length);
  }
  return "";
}

function listedParts(text: string): Word[] {
  const plain = CLAUSE_ENDINGS.get(text);
  return plain ? [part(plain, text.length), wordOf(",", "mark", 0)] : [part(text)];
}

function numeralPart(numeral: string): Word {
  let total = 0;
  let group = 0;
  let digits = 0;
  for (const character of numeral) {
    const power = POWERS.get(character);
    if (power === undefined) {
      digits = digits * 10 + (DIGITS.get(character) ?? 0);
      continue;
    }
    if (power >= 1e4) [total, group] = [total + (group + digits || 1) * power, 0];
    else group += (digits || 1) * power;
    digits = 0;
  }
  return wordOf(String(total + group + digits), "digits", numeral.length);
}
