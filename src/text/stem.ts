import { stemmer as stemRussian } from "@orama/stemmers/russian";
import { stem as stemEnglish } from "porter2";

/** Longer runs of letters are codes, which no stemmer understands. */
export const LONGEST_STEMMED = 30;
/** Shorter stems keep a last "a" or "o", which tells Mario from Maria. */
const SHORTEST_WITHOUT_GENDER = 6;

/** What a word in lower case shares with its inflections. It depends on the script alone, never on the language. */
export function stem(form: string): string {
  if (form.length > LONGEST_STEMMED || /\d/.test(form)) return form;
  if (/^[а-яё]/.test(form)) return stemRussian(form.replaceAll("ё", "е"));
  const root = stemEnglish(form.normalize("NFD").replace(/[\u0300-\u036f]/g, ""));
  return root.length >= SHORTEST_WITHOUT_GENDER ? root.replace(/(?:nya|[ao]s?|en)$/, "") : root;
}
