import { ENGLISH } from "./languages/lexicon.ts";
import { type Read, readNumber } from "./numbers.ts";
import { WEIGHT } from "./rarity.ts";
import { isMark, type Token } from "./token.ts";

export interface CalendarDate {
  month: number;
  day?: number;
  year?: number;
}

export interface TimeOfDay {
  /** After midnight. */
  minutes: number;
  /** "2:30" and "3 o'clock" may be in either half of the day. */
  isHalfUnsaid: boolean;
}

const NAMED_HOURS = new Map([
  ["noon", 12],
  ["midday", 12],
  ["midnight", 0],
]);
const MONTH_SIGNS = "月월";

/** Reads a time of day: "5pm", "17:00", "17 Uhr", "pukul 17", "下午5点". */
export function readTime(tokens: readonly Token[], at: number): Read<TimeOfDay> | undefined {
  const named = NAMED_HOURS.get(tokens[at]?.word.form ?? "");
  if (named !== undefined) return { value: { minutes: named * 60, isHalfUnsaid: false }, next: at + 1 };

  const leading = halfOfDay(tokens[at]);
  const isAnnounced = tokens[at]?.meaning?.unit === "oclock" && tokens[at]?.word.weight !== WEIGHT.character;
  const from = isAnnounced || (leading && tokens[at]?.role !== "present") ? at + 1 : at;
  const [, hours, minutes] = /^(\d\d?)[:.](\d\d)(?::00)?$/.exec(tokens[from]?.word.form ?? "") ?? [];
  const hour = hours ? { value: Number(hours), next: from + 1 } : readNumber(tokens, from);
  if (!hour || hour.value > 24 || !Number.isInteger(hour.value)) return undefined;

  let { next } = hour;
  let minute = Number(minutes ?? 0);
  let hasOclock = tokens[next]?.meaning?.unit === "oclock";
  // "18h30" is a time, and so are "18h" and "18 heures" after "à".
  const [frenchHour, frenchMinutes] = /^h(?:(\d\d)|eures?|oras)?$/.exec(tokens[next]?.word.form ?? "") ?? [];
  if (frenchMinutes || (frenchHour && tokens[at - 1]?.word.form.startsWith("à"))) {
    minute = Number(frenchMinutes ?? 0);
    hasOclock = true;
  }
  if (hasOclock) {
    const past = readMinutes(tokens, ++next);
    minute = past?.value ?? minute;
    next = past?.next ?? next;
  }
  const trailing = halfOfDay(tokens[next]);
  if (trailing) next++;
  const half = trailing ?? (from > at ? leading : undefined);
  if (!trailing && !hasOclock && !isAnnounced && !tokens[from]?.word.form.includes(":")) return undefined;
  const hourOfDay = half ? (hour.value % 12) + (half === "pm" ? 12 : 0) : hour.value;
  const isHalfUnsaid = !half && hourOfDay < 12 && !tokens[from]?.word.form.startsWith("0");
  return { value: { minutes: hourOfDay * 60 + minute, isHalfUnsaid }, next };
}

/** What follows the word for "o'clock": "9点半", "9時30分", "18 h 30". */
function readMinutes(tokens: readonly Token[], at: number): Read<number> | undefined {
  if (tokens[at]?.meaning?.sign === "half") return { value: 30, next: at + 1 };
  const value = readNumber(tokens, at)?.value;
  const unit = tokens[at + 1]?.meaning?.unit;
  if (value === undefined || value >= 60) return undefined;
  if (unit === "minute") return { value, next: at + 2 };
  return !unit && /^\d\d$/.test(tokens[at]?.word.form ?? "") ? { value, next: at + 1 } : undefined;
}

function halfOfDay(token: Token | undefined): "am" | "pm" | undefined {
  const unit = token?.meaning?.unit;
  return unit === "am" || unit === "pm" ? unit : undefined;
}

/** Reads a month, with its day and, in all-digit forms, its year. A year written apart is a number like any other. */
export function readDate(tokens: readonly Token[], at: number, language: number): Read<CalendarDate> | undefined {
  const first = tokens[at];
  if (!first) return undefined;
  const inDigits = first.word.kind === "digits" ? parseDate(first.word.form, language) : undefined;
  if (inDigits) return { value: inDigits, next: at + 1 };

  const month = first.meaning?.month;
  if (month) {
    const day = readDay(tokens, tokens[at + 1]?.role === "article" || isMark(tokens[at + 1], ".") ? at + 2 : at + 1);
    if (day) return { value: { month, day: day.value }, next: day.next };
    // "May" and "march" are also verbs.
    const isMonth =
      language !== ENGLISH ||
      tokens[at + 1]?.word.kind === "digits" ||
      (first.role === "content" ? first.word.form.length > 3 : at > 0 && first.word.letterCase === "capital");
    return isMonth ? { value: { month }, next: at + 1 } : undefined;
  }

  const number = readDay(tokens, at);
  if (!number) return undefined;
  const after = tokens[number.next];
  if (after && number.value <= 12 && MONTH_SIGNS.includes(after.word.form)) {
    const day = tokens[number.next + 2]?.meaning?.unit === "day" ? readDay(tokens, number.next + 1) : undefined;
    return { value: { month: number.value, day: day?.value }, next: number.next + (day ? 3 : 1) };
  }
  const monthAt =
    after?.word.form === "of" || after?.word.form === "de" || isMark(after, ".") ? number.next + 1 : number.next;
  const named = tokens[monthAt];
  if (!named?.meaning?.month || (named.role === "present" && named.word.letterCase === "lower")) return undefined;
  return { value: { month: named.meaning.month, day: number.value }, next: monthAt + 1 };
}

function readDay(tokens: readonly Token[], at: number): Read<number> | undefined {
  const day = readNumber(tokens, at);
  if (!day || day.value < 1 || day.value > 31 || !Number.isInteger(day.value)) return undefined;
  return isOrdinalSuffix(tokens, day.next) ? { value: day.value, next: day.next + 1 } : day;
}

export function isOrdinalSuffix(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  return token !== undefined && token.start === tokens[at - 1]?.end && /^(?:st|nd|rd|th|er)$/.test(token.word.form);
}

function parseDate(form: string, language: number): CalendarDate | undefined {
  // Without its year, only a day past the 12th tells a date from a fraction.
  const [, shortMonth, shortDay] = /^(0?[1-9]|1[0-2])\/(1[3-9]|2\d|3[01])$/.exec(form) ?? [];
  if (shortMonth) return { month: Number(shortMonth), day: Number(shortDay) };
  if (form.length < 8) return undefined;
  const [first, second, third, extra] = form.split(/[-./]/).map(Number);
  if (!first || !second || !third || extra !== undefined) return undefined;
  const monthFirst = second > 12 || (first <= 12 && language === ENGLISH && form.includes("/"));
  const [year, month, day] =
    first > 999 ? [first, second, third] : monthFirst ? [third, first, second] : [third, second, first];
  return year > 999 && month <= 12 && day <= 31 ? { year, month, day } : undefined;
}
