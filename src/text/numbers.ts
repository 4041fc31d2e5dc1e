import type { Token } from "./token.ts";

/** Something read from a sentence's tokens, and the position after it. */
export interface Read<T> {
  value: T;
  next: number;
}

/** More digits than this do not survive as a float, and are compared as text. */
const EXACT_DIGITS = 15;

/** Reads a number in digits, words or both: "1,200", "twenty-five", "1.2 million", "3万5千". */
export function readNumber(tokens: readonly Token[], at: number): Read<number> | undefined {
  const first = tokens[at];
  if (!first) return undefined;
  const inDigits = first.word.kind === "digits";
  const opening = inDigits ? parseDigits(first.word.form) : openingWord(first, tokens[at + 1]);
  if (opening === undefined) return undefined;

  let total = 0;
  let group = opening;
  // A number word may be added only where the number so far leaves room for it.
  let room = !inDigits && opening >= 100 ? Math.min(opening, opening % 1000 === 0 ? 1000 : 100) : 0;
  let next = at + 1;
  for (let token = tokens[next]; token; token = tokens[++next]) {
    const scale = scaleOf(token, tokens[next - 1], tokens[at - 1]?.meaning?.unit !== undefined);
    const addend = addendOf(token, tokens[next - 1]);
    const decimals = token.meaning?.sign === "point" ? readDecimals(tokens, next + 1) : undefined;
    if (decimals) {
      group += decimals.value;
      next = decimals.next - 1;
    } else if (token.meaning?.sign === "half") {
      group += 0.5;
    } else if (scale !== undefined) {
      group = (group || 1) * scale;
      if (scale >= 1000) [total, group] = [total + group, 0];
      room = scale;
    } else if (addend !== undefined && addend < room) {
      group += addend;
      room = addend >= 100 ? 100 : 0;
    } else if (!(token.role === "and" && (tokens[next + 1]?.meaning?.number ?? room) < room)) break;
  }
  return { value: total + group, next };
}

/** The "two five" of "one point two five". */
function readDecimals(tokens: readonly Token[], at: number): Read<number> | undefined {
  let digits = "";
  let next = at;
  for (; tokens[next]?.meaning?.number !== undefined && digits.length < EXACT_DIGITS; next++)
    digits += tokens[next]?.meaning?.number;
  return /^\d+$/.test(digits) ? { value: Number(`0.${digits}`), next } : undefined;
}

function openingWord({ meaning, word }: Token, next: Token | undefined): number | undefined {
  if (meaning?.sign === "half") return next?.meaning?.unit ? 0.5 : undefined;
  if (meaning?.one) return next?.meaning?.scale ? 1 : undefined;
  return meaning?.number ?? (word.form.length > 2 && !word.form.endsWith("s") ? meaning?.scale : undefined);
}

function scaleOf(token: Token, previous: Token | undefined, isMoney: boolean): number | undefined {
  const glued = previous?.end === token.start;
  if (token.word.kind === "digits")
    return glued && /^100+$/.test(token.word.form) ? Number(token.word.form) : undefined;
  // Without a currency, "5m" is a length and "2B" a seat.
  if (glued && token.word.form === "m" && (isMoney || token.word.letterCase === "capital")) return 1e6;
  if (glued && token.word.form === "b" && isMoney) return 1e9;
  return token.meaning?.scale;
}

function addendOf(token: Token, previous: Token | undefined): number | undefined {
  if (token.word.kind === "digits") return previous?.end === token.start ? parseDigits(token.word.form) : undefined;
  return token.meaning?.number;
}

/** Reads either convention: a separator before exactly three digits groups thousands, and any other is decimal. */
function parseDigits(form: string): number | undefined {
  // Leading zeros make a code.
  if (/^0\d\d+$/.test(form)) return undefined;
  if (form.length <= EXACT_DIGITS && /^\d+$/.test(form)) return Number(form);
  if (form.replace(/\D/g, "").length > EXACT_DIGITS) return undefined;
  const [, whole, , fraction = "0"] =
    /^([1-9]\d{0,2}([,. ])(?:\d\d\2)*\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(form) ??
    /^(\d*)([.,])(\d+)$/.exec(form) ??
    [];
  return whole === undefined ? undefined : Number(`${whole.replace(/\D/g, "")}.${fraction}`);
}
