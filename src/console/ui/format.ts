const whole = new Intl.NumberFormat("en");
const short = new Intl.NumberFormat("en", { notation: "compact" });
const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const SECONDS_IN = [
  ["year", 31_536_000],
  // No months: "1mo ago" is too easily read as "1m ago".
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export const number = (value: number) => whole.format(value);
export const compact = (value: number) => short.format(value);
export const count = (value: number, one: string, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
export const percent = (part: number, all: number) => `${all === 0 ? 0 : Math.round((part / all) * 1000) / 10}%`;
export const dateTime = (iso: string) => exact.format(new Date(iso));

export function fromNow(iso: string): string {
  const seconds = (Date.parse(iso) - Date.now()) / 1000;
  const [unit, size] = SECONDS_IN.find(([, size]) => Math.abs(seconds) >= size) ?? [];
  return unit && size ? relative.format(Math.trunc(seconds / size), unit) : "now";
}

/** "source_changed" and "wrongPattern" as "Source changed" and "Wrong pattern". */
export function sentence(name: string): string {
  const words = name.replace(/[_.-]|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
