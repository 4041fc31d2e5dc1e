export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export function daysAgo(days: number): string {
  return new Date(Date.now() - days * DAY_MS).toISOString();
}

export function inDays(days: number): string {
  return daysAgo(-days);
}
