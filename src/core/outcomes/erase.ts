import { eq, sql } from "drizzle-orm";
import { erasedSubjects } from "../../../drizzle/schema/erasures.ts";
import { outcomes } from "../../../drizzle/schema/outcomes.ts";
import { trafficTexts } from "../../../drizzle/schema/traffic.ts";
import { anyOf, deleteCounting } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { sha256 } from "../../platform/digest.ts";
import { inDays } from "../../platform/time.ts";
import { scheduleOnce } from "../jobs/outbox.ts";
import type { Erased } from "../subjects.ts";
import type { Tenant } from "../tenants/tenant.ts";

/** A buffer is written within a second, unless its process has lost the database. This outlasts such an outage. */
const REMEMBERED_DAYS = 1;

/** Not the tenant's own lock, for which a buffer would wait behind every import. */
const TRAFFIC_LOCK = sql`hashtextextended('errata traffic ' || current_setting('errata.tenant_id'), 0)`;

/** Something of a request's that waits in a buffer. */
export interface Held {
  subject: string | null;
  /** The tenant's revision when the request arrived. */
  revision?: number;
}

const digestOf = (tenantId: string, subject: string) => sha256(`${tenantId} ${subject}`);

/** Deletes their queries and answers. Their outcomes stay, as nobody's, so that reports still add up. */
export async function eraseTraffic(tx: Sql, subject: string, { tenantId, revision }: Tenant): Promise<Erased> {
  await tx.execute(sql`select pg_advisory_xact_lock(${TRAFFIC_LOCK})`);
  const remembered = { revision, expiresAt: inDays(REMEMBERED_DAYS) };
  await tx
    .insert(erasedSubjects)
    .values({ digest: digestOf(tenantId, subject), ...remembered })
    .onConflictDoUpdate({ target: [erasedSubjects.tenantId, erasedSubjects.digest], set: remembered });
  await scheduleOnce(tx, "drop-leftovers", remembered.expiresAt);
  const theirs = eq(outcomes.subject, subject);
  const blanked = await tx.$count(outcomes, theirs);
  await tx.update(outcomes).set({ subject: null }).where(theirs);
  return {
    outcomes: blanked,
    traffic_texts: await deleteCounting(tx, trafficTexts, eq(trafficTexts.subject, subject)),
  };
}

/** Tells which of these an erasure has overtaken, and holds off the next until the transaction ends. */
export async function overtakenAmong(tx: Sql, tenantId: string, all: readonly Held[]): Promise<(one: Held) => boolean> {
  const subjects = new Set(all.flatMap(({ subject }) => subject ?? []));
  if (subjects.size === 0) return () => false;
  await tx.execute(sql`select pg_advisory_xact_lock_shared(${TRAFFIC_LOCK})`);
  const byDigest = new Map([...subjects].map((subject) => [digestOf(tenantId, subject), subject]));
  const found = await tx
    .select()
    .from(erasedSubjects)
    .where(anyOf(erasedSubjects.digest, [...byDigest.keys()]));
  const erasedAt = new Map(found.map(({ digest, revision }) => [byDigest.get(digest), revision]));
  return ({ subject, revision = 0 }) => subject !== null && revision < (erasedAt.get(subject) ?? 0);
}
