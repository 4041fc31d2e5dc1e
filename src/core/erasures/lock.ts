import { sql } from "drizzle-orm";
import { currentTenant } from "../../../drizzle/schema/tenancy.ts";
import type { Sql } from "../../platform/database/database.ts";
import { sha256 } from "../../platform/digest.ts";

/** Subjects share this many locks, since an import may name more of them than Postgres can lock. */
const LOCKS = 32;

const TENANT_KEY = sql`hashtext('errata subjects ' || ${currentTenant})`;

const lockOf = (subject: string) => Number.parseInt(sha256(subject).slice(0, 2), 16) % LOCKS;

/** Keeps these subjects' erasures wholly before `tx` or wholly after it. Call it before locking any of their rows. */
export async function holdSubjects(tx: Sql, subjects: readonly (string | null | undefined)[]): Promise<void> {
  const locks = new Set([...new Set(subjects)].flatMap((subject) => (subject ? lockOf(subject) : [])));
  for (const lock of [...locks].sort((a, b) => a - b)) {
    await tx.execute(sql`select pg_advisory_xact_lock_shared(${TENANT_KEY}, ${lock}::int)`);
  }
}

/** Waits for those who hold a subject, and holds back others until `tx` ends. */
export async function seizeSubject(tx: Sql, subject: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(${TENANT_KEY}, ${lockOf(subject)}::int)`);
}
