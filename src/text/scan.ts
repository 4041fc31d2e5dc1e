import { splitRun } from "./split-run.ts";
import { Vocabulary } from "./vocabulary.ts";
import { type Word, wordOf } from "./word.ts";

/** A word, number or mark at its place in a text. */
export interface Piece {
  word: Word;
  start: number;
  end: number;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[[\p{L}\p{M}]--[${UNSPACED}\p{sc=Hangul}]]`;
const WORD_PART = String.raw`[${LETTER}\d]`;

/** Every repetition is bounded, so no text can make the scan slower than linear, or a cached word large. */
const PIECE = new RegExp(
  [
    // HTML tags say nothing either, and are matched only to be dropped.
    String.raw`</?[a-z]{1,6}\d? ?/?>`,
    String.raw`(https?://[^\s<>\(\)\[\]"'\|*]{0,300}[\w\/]|\w[\w.+\-]{0,40}@[\w\-]{1,40}(?:\.[\w\-]{1,40}){1,4})`,
    String.raw`(\d{4}-\d\d-\d\d(?!\d)|(?:\d{1,3}[\-.])?(?:\(\d{3}\) ?|\d{3}[\-.])\d{3}[\-.]\d{4}(?!\d)|\d{1,3}(?: \d{3}){1,4}(?![\d\-])(?:,\d\d?(?!\d))?|\d{1,40}(?:[.,:\/]\d{1,20}){0,6}|\.(?<![^\s$€£\(]\.)\d{1,20})`,
    String.raw`([ap]\.m\b\.?|[AP]\.M\b\.?|(?:[A-Z]\.){2,5}|e\.g\.|i\.e\.|°[CF]\b|R\$|Rp|[vV](?=\d)|[A-Za-z](?:\+\+|#)(?!\w)` +
      String.raw`|${LETTER}${WORD_PART}{0,60}(?:'${LETTER}{1,20})?|[${UNSPACED}]{1,60}|\p{sc=Hangul}{1,30})`,
    // Emphasis and code marks say nothing, and must not part a number from its unit.
    String.raw`[^\s*_\x60\p{Cf}]`,
  ].join("|"),
  "gv",
);

/** Most pieces are this, which is several times quicker to find. `PIECE` must have taken the word whole before. */
const PLAIN_WORD = /[A-Za-z]{1,60}(?= )/y;
const SPACE = 32;

const LOOKALIKES =
  /[\uff01-\uff5e\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\u09e6-\u09ef\u0e50-\u0e59‘’ʼ“”„«»「」‐‑–−〜。、؟।\u00a0\u2009\u202f￥]/g;
const PLAIN: Record<string, string> = {
  "'": "‘’ʼ",
  '"': "“”„«»「」",
  "-": "‐‑–−〜",
  ",": "、",
  "?": "؟",
  "。": "。।",
  " ": "\u00a0\u2009\u202f",
  "¥": "￥",
};
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const FULL_WIDTH_OFFSET = 0xfee0;

/** A run of more words than this is a phrase, and not worth remembering. */
const MOST_PARTS_KEPT = 4;
/** Most runs are one word, which is kept without a list around it. */
const cache = new Vocabulary<Word | Word[]>();

/** Replaces variants of digits and marks with plain ones, one character for one, so that offsets still hold. */
export function fold(text: string): string {
  return text.replace(LOOKALIKES, (character) => {
    const code = character.charCodeAt(0);
    // These end a sentence with no space after them, which their plain forms do not.
    if (character === "！" || character === "？") return character;
    if (code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - FULL_WIDTH_OFFSET);
    const zero = ZEROS.find((first) => code >= first && code <= first + 9);
    if (zero !== undefined) return String(code - zero);
    return Object.keys(PLAIN).find((plain) => PLAIN[plain]?.includes(character)) ?? character;
  });
}

/** Reads folded text piece by piece. `offset` is where it starts in the whole. */
export function* scan(text: string, offset: number): Generator<Piece> {
  for (let position = 0; ; ) {
    let start = text.charCodeAt(position) === SPACE ? position + 1 : position;
    PLAIN_WORD.lastIndex = start;
    let parts = PLAIN_WORD.test(text) ? cache.get(text.slice(start, PLAIN_WORD.lastIndex)) : undefined;
    if (parts) {
      position = PLAIN_WORD.lastIndex;
    } else {
      PIECE.lastIndex = position;
      const match = PIECE.exec(text);
      if (!match) return;
      start = match.index;
      position = PIECE.lastIndex;
      parts = cache.get(match[0]) ?? remember(match);
    }
    start += offset;
    if (!Array.isArray(parts)) {
      yield { word: parts, start, end: start + parts.length };
      continue;
    }
    for (const word of parts) {
      yield { word, start, end: start + word.length };
      start += word.length;
    }
  }
}

function remember([matched, link, digits, letters]: RegExpExecArray): Word | Word[] {
  // A slice would keep the whole answer alive for as long as the cache holds it.
  const text = [...matched].join("");
  const kind = link ? "link" : digits ? "digits" : "mark";
  const isTag = kind === "mark" && !letters && text.length > 2;
  const parts = isTag ? [] : letters ? splitRun(text.replaceAll(".", "")) : [wordOf(text, kind)];
  const [only, another] = parts;
  if (only && !another) return cache.keep(text, Object.assign(only, { length: text.length }));
  return parts.length > MOST_PARTS_KEPT ? parts : cache.keep(text, parts);
}
