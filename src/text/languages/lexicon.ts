import { chinese, japanese, korean } from "./east-asian.ts";
import { english } from "./english.ts";
import { german } from "./german.ts";
import { indonesian } from "./indonesian.ts";
import type { Language, Role, Sign, Unit } from "./language.ts";
import { others } from "./others.ts";
import { french, portuguese, spanish } from "./romance.ts";
import { russian } from "./russian.ts";

/** English comes first, and so wins when a sentence shows no more signs of any other. */
export const LANGUAGES: readonly Language[] = [
  english,
  spanish,
  portuguese,
  french,
  german,
  russian,
  indonesian,
  chinese,
  japanese,
  korean,
  others,
];

export const ENGLISH = LANGUAGES.indexOf(english);
export const OTHER = LANGUAGES.indexOf(others);

/** What one language says of a word or phrase. */
export interface Meaning {
  role?: Role;
  reply?: "yes" | "no";
  number?: number;
  ordinal?: boolean;
  scale?: number;
  sign?: Sign;
  one?: boolean;
  unit?: Unit;
  month?: number;
  synonym?: string;
  /** Whether the word shows that its sentence is in this language. */
  telling: boolean;
}

/** A node in a tree of phrases, which branches word by word. */
export interface Listing {
  /** In the order of LANGUAGES. */
  meanings: (Meaning | undefined)[];
  longer?: Map<string, Listing>;
}

/** Numbers up to 100 are often irregular, as are the hundreds. Larger ones are sums and products of these. */
const SPELLED_NUMBERS = [...Array(100).keys(), 100, 200, 300, 400, 500, 600, 700, 800, 900];
const LARGEST_SPELLED_ORDINAL = 31;

const listings = new Map<string, Listing>();

export function listingOf(form: string): Listing | undefined {
  return listings.get(form);
}

export function listedForms(): Iterable<string> {
  return listings.keys();
}

function wordsOf(list = ""): string[] {
  return list.split(/\s+/).filter(Boolean);
}

function listingAt(phrase: string): Listing {
  let listing: Listing = { meanings: [], longer: listings };
  for (const word of phrase.split(/[_ -]/)) {
    listing.longer ??= new Map();
    const next = listing.longer.get(word) ?? { meanings: [] };
    listing.longer.set(word, next);
    listing = next;
  }
  return listing;
}

function enter(language: Language, position: number): void {
  const lookalikes = new Set(wordsOf(language.lookalikes));
  const define = (phrases: readonly string[], facts: Omit<Meaning, "telling">) => {
    for (const phrase of phrases) {
      // People often leave accents off, but a word that is listed without them keeps its own meaning.
      const plain = phrase
        .normalize("NFD")
        .replace(/[\u0300-\u0303\u0308\u0327]/g, "")
        .normalize("NFC");
      for (const spelling of plain.length > 2 ? [phrase, plain] : [phrase]) {
        const { meanings } = listingAt(spelling);
        const telling = !lookalikes.has(spelling) && (position === ENGLISH || !meanings[ENGLISH]);
        meanings[position] =
          spelling === phrase
            ? { ...meanings[position], ...facts, telling }
            : { ...facts, telling, ...meanings[position] };
      }
    }
  };

  for (const [role, list] of Object.entries(language.roles) as [Role, string][]) {
    define(wordsOf(list), role === "yes" || role === "no" ? { reply: role } : { role });
  }
  for (const [unit, list] of Object.entries(language.units) as [Unit, string][]) define(wordsOf(list), { unit });
  for (const [sign, list] of Object.entries(language.signs ?? {}) as [Sign, string][]) define(wordsOf(list), { sign });
  for (const [i, variants] of wordsOf(language.months).entries()) define(variants.split("/"), { month: i + 1 });
  for (const number of SPELLED_NUMBERS) {
    if (language.spell) define([language.spell(number)], { number });
    if (language.spellOrdinal && number > 0 && number <= LARGEST_SPELLED_ORDINAL) {
      define([language.spellOrdinal(number)], { number, ordinal: true });
    }
  }
  for (const [number, list] of Object.entries(language.numbers ?? {}))
    define(wordsOf(list), { number: Number(number) });
  for (const [scale, list] of Object.entries(language.scales ?? {})) define(wordsOf(list), { scale: Number(scale) });
  for (const group of (language.synonyms ?? []).map(wordsOf)) define(group, { synonym: group[0] });
  define(wordsOf(language.ones), { one: true });
  define(wordsOf(language.wholeWords), {});
}

LANGUAGES.forEach(enter);
