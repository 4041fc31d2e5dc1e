/** What a word does in a sentence. A word that no language lists is content: it says what the sentence is about. */
export type Role =
  /** Grammar that changes no verdict. */
  | "filler"
  | "article"
  | "preposition"
  /** Points back to something named earlier: "it". */
  | "pronoun"
  /** Copulas and auxiliaries, by tense. */
  | "present"
  | "past"
  /** Marks a state of affairs as over: "used to". */
  | "formerly"
  /** Marks only the next word as over: "former". */
  | "erstwhile"
  /** Ends the reach of a "formerly". */
  | "now"
  /** Denies its whole clause: "not". */
  | "not"
  /** Denies its clause as "not" does, and is undone by a "not": "prohibited". */
  | "barred"
  /** Denies only what follows: "without". */
  | "without"
  /** Denies only the next word: "non". */
  | "non"
  /** Joins two clauses or two items of a list. */
  | "and"
  /** Always opens a clause with a stance of its own. */
  | "but"
  /** Opens a clause that depends on the one before: "that". */
  | "that"
  | "if"
  /** Reports what others hold: "some say". */
  | "hearsay"
  /** Disowns a statement: "myth". */
  | "untrue"
  /** After one of these, "from" names the old value. */
  | "change"
  | "from"
  | "to"
  /** Puts the value itself out of range: "more than". */
  | "beyond"
  /** After a quantity, makes it a difference or a remainder: "longer", "left". */
  | "apart"
  /** Ends a question that has no question mark. */
  | "asks"
  /** A reply, when it stands alone at the start of a sentence. */
  | "yes"
  | "no"
  /** A verb or adverb that a rewording swaps freely: "takes", "usually". */
  | "light"
  /** A noun or adjective too general to name a subject: "policy", "employee". */
  | "generic";

/** A word that changes the number beside it: "minus 4", "4° below zero", "zero point five", "two and a half". */
export type Sign = "minus" | "belowZero" | "point" | "half";

export type Unit =
  | "millisecond"
  | "second"
  | "minute"
  | "hour"
  | "day"
  | "week"
  | "month"
  | "year"
  | "percent"
  | "dollar"
  | "cent"
  | "euro"
  | "pound"
  | "poundOfEitherKind"
  | "yen"
  | "yuan"
  | "yenOrYuan"
  | "won"
  | "rouble"
  | "rupiah"
  | "rupee"
  | "real"
  | "peso"
  | "franc"
  | "gram"
  | "kilogram"
  | "poundWeight"
  | "ounce"
  | "millilitre"
  | "litre"
  | "milligram"
  | "millimetre"
  | "centimetre"
  | "metre"
  | "kilometre"
  | "inch"
  | "foot"
  | "mile"
  | "kilobyte"
  | "megabyte"
  | "gigabyte"
  | "terabyte"
  | "celsius"
  | "fahrenheit"
  | "degree"
  | "am"
  | "pm"
  | "oclock";

/** Every list is a string of words with spaces between them. An underscore joins the words of a phrase. */
export interface Language {
  name: string;
  roles: Partial<Record<Role, string>>;
  units: Partial<Record<Unit, string>>;
  /** January to December, each with its variants after a slash. */
  months?: string;
  /** Spells a number, so that the same words can be read back. */
  spell?: (value: number) => string;
  spellOrdinal?: (value: number) => string;
  /** Number words that `spell` does not give, such as other genders and cases. */
  numbers?: Record<number, string>;
  /** Words that multiply the number before them. */
  scales?: Record<number, string>;
  signs?: Partial<Record<Sign, string>>;
  /** Words that mean 1 before a unit and nothing elsewhere: "a week". */
  ones?: string;
  /** Groups of words that count as the first of their group. */
  synonyms?: readonly string[];
  /** Listed words that are also English words or names, and so are no sign of this language. */
  lookalikes?: string;
  /** Ordinary words that contain a listed one, in scripts where nothing shows where a word ends. */
  wholeWords?: string;
}
