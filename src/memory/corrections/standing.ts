import { z } from "zod";
import type { Override } from "../../../drizzle/schema/corrections.ts";
import { type Attributes, fitOf, sameAudience } from "./audience.ts";
import { type Correction, hasExpired } from "./correction.ts";

export const standing = z.enum(["in_service", "scheduled", "overridden"]);

type Period = Pick<Correction, "effectiveAt" | "expiresAt">;
type Placed = Period & Pick<Correction, "audience" | "overriddenBy">;

export function hasBegun({ effectiveAt }: Period, now: string): boolean {
  return effectiveAt === null || effectiveAt <= now;
}

export function isInForce(period: Period, now: string): boolean {
  return hasBegun(period, now) && !hasExpired(period, now);
}

/** Whether a rival that outranks it is in force, for all of its audience or for a request that says this. */
export function isOverridden({ audience, overriddenBy }: Placed, now: string, said: Attributes = {}): boolean {
  return overriddenBy.some(
    (rival) =>
      isInForce(rival, now) && (fitOf(rival.audience, said) === "yes" || sameAudience(rival.audience, audience)),
  );
}

/** Where an active correction stands at a moment, whether or not a sweep has recorded it. Null: it is not active, or has expired. */
export function standingAt(correction: Correction, now: string): z.infer<typeof standing> | null {
  if (correction.status !== "active" || hasExpired(correction, now)) return null;
  if (!hasBegun(correction, now)) return "scheduled";
  return isOverridden(correction, now) ? "overridden" : "in_service";
}

/** The first scheduled rival that replaces it for good. Given a moment: one that has done so by then. */
export function successorOf({ audience, overriddenBy }: Placed, by?: string): Override | undefined {
  const lasting = overriddenBy.filter((rival) => rival.expiresAt === null && sameAudience(rival.audience, audience));
  const first = earliest(lasting.map(({ effectiveAt }) => effectiveAt));
  return lasting.find((rival) => rival.effectiveAt === first && (!by || hasBegun(rival, by)));
}

/** What a change of its audience leaves of its overrides. A narrower rival would otherwise pass for a successor. */
export function offersOver({ overriddenBy }: Placed): Override[] {
  return overriddenBy.filter(({ expiresAt }) => expiresAt !== null);
}

/** Its start is still to come, or no sweep has recorded it. */
export function awaitsStart({ effectiveAt, changesAt }: Correction): boolean {
  return effectiveAt !== null && changesAt !== null && changesAt <= effectiveAt;
}

/** When it, or a rival that outranks it, next starts or ends. Its own expiry has a column already. */
export function nextChangeOf({ effectiveAt, overriddenBy }: Placed, now: string): string | null {
  const moments = [effectiveAt, ...overriddenBy.flatMap((rival) => [rival.effectiveAt, rival.expiresAt])];
  return earliest(moments.filter((moment) => moment !== null && moment > now));
}

export function earliest(moments: readonly (string | null)[]): string | null {
  return moments.reduce((first, moment) => (moment && (!first || moment < first) ? moment : first), null);
}

export function asOverride({ correctionId, effectiveAt, expiresAt, audience }: Override): Override {
  return { correctionId, effectiveAt, expiresAt, audience };
}
