import type { corrections } from "../../../drizzle/schema/corrections.ts";
import { sha256 } from "../../platform/digest.ts";
import { conditionsOf } from "./audience.ts";

export type { Example, StoredClaim } from "../../../drizzle/schema/corrections.ts";
export type Correction = Omit<typeof corrections.$inferSelect, "tenantId">;
export type Status = Correction["status"];

type Identity = Pick<Correction, "domain" | "question" | "wrongPattern" | "correctAnswer"> &
  Partial<Pick<Correction, "kind" | "audience">>;

/** Equal for two submissions of the same correction. */
export function fingerprintOf(identity: Identity): string {
  const { domain, question, wrongPattern, correctAnswer } = identity;
  const parts = [domain, question, wrongPattern, correctAnswer, ...qualifiersOf(identity)];
  return sha256(JSON.stringify(parts).normalize()).slice(0, 32);
}

/**
 * The ids that a new correction may take, best first. MemoSprout's leaves out the question and joins the texts
 * ambiguously, so another correction may hold it. A rule or one for an audience leaves it to the plain one.
 */
export function candidateIds(identity: Identity): [string, ...string[]] {
  const { domain, wrongPattern, correctAnswer } = identity;
  const id = `corr_${sha256(JSON.stringify(`${domain}:${wrongPattern}:${correctAnswer}`)).slice(0, 16)}`;
  const own = `${id}-${fingerprintOf(identity).slice(0, 8)}`;
  return qualifiersOf(identity).length > 0 ? [own] : [id, own];
}

/** None for a fact that is for everyone, whose stored fingerprint is older than kinds and audiences. */
function qualifiersOf({ kind, audience }: Identity): unknown[] {
  return [...(kind === "rule" ? [kind] : []), ...conditionsOf(audience)];
}

/** Expiry holds from its instant, whether or not a sweep has recorded it. */
export function hasExpired({ expiresAt }: Pick<Correction, "expiresAt">, now: string): boolean {
  return expiresAt !== null && expiresAt <= now;
}

/** As an approval leaves it, which an expiry that has passed would undo at once. */
export function withoutPastExpiry(correction: Correction, now: string): Correction {
  return hasExpired(correction, now) ? { ...correction, expiresAt: null } : correction;
}

/** When it was submitted, or approved if that was later. */
export function decidedAt({ submittedAt, validatedAt }: Correction): string {
  return validatedAt && validatedAt > submittedAt ? validatedAt : submittedAt;
}
