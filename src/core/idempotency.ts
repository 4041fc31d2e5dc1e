import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, getTableColumns, isNull, lt, not, type SQL, sql } from "drizzle-orm";
import { idempotentRequests as requests } from "../../drizzle/schema/tenancy.ts";
import { deleteCounting } from "../platform/database/bulk.ts";
import type { Database, Sql, TenantHandle } from "../platform/database/database.ts";
import { sha256 } from "../platform/digest.ts";
import { Refusal } from "../platform/errors.ts";
import { seal, unseal } from "../platform/seal.ts";
import type { Erased } from "./subjects.ts";

const KEPT = sql`now() + interval '24 hours'`;
/** Shorter than a repeat's wait, so that the first repeat after a crash gets through. */
const HOLD_SECONDS = 6;
const HOLD = sql`now() + make_interval(secs => ${HOLD_SECONDS})`;
const ABANDONED = sql<boolean>`${requests.heldUntil} <= now()`;
const POLL_MS = 100;
const POLLS = 100;
const ERASED_REPLY = "";

/** For a request that names no end user, yet may read their memory. */
export const ANYBODY = "";

export interface Attempt {
  /** The tenant that keeps the claim. */
  tenantId: string;
  apiKey: string;
  idempotencyKey: string;
  /** A hash of the operation and its input. */
  inputDigest: string;
  /** The end user whose words the reply may hold, `ANYBODY`, or null for none. */
  subject: string | null;
  /** The work does not use the handle that it is given, so it is taken to have written from its start. */
  writesElsewhere: boolean;
}

type Claim = Pick<typeof requests.$inferSelect, "digest" | "inputDigest" | "subject" | "holder" | "hasWritten">;

/**
 * Does `work` once per API key and idempotency key, and gives repeats the first reply. What it writes through the
 * handle commits with a mark on the claim, so after a crash it is known whether a repeat may do the work.
 * A reply may hold a new API key, so it is stored sealed with the caller's own, which we do not keep.
 */
export async function once(
  database: Database,
  { tenantId, apiKey, idempotencyKey, inputDigest, subject, writesElsewhere }: Attempt,
  work: (handle: TenantHandle) => Promise<string>,
): Promise<{ reply: string; replayed: boolean }> {
  const { db } = database.forTenant(tenantId);
  const digest = sha256(JSON.stringify([apiKey, idempotencyKey]));
  const mine = { digest, inputDigest, subject, holder: randomUUID(), hasWritten: writesElsewhere };

  for (let poll = 0; !(await claim(db, mine)); poll++) {
    const sealedReply = await firstReply(db, mine);
    if (sealedReply) return { reply: unseal(sealedReply, apiKey, digest), replayed: true };
    if (poll === POLLS) throw conflict("the first request with this key has not finished.", { retryAfterSeconds: 10 });
    await sleep(POLL_MS);
  }

  const held = and(eq(requests.digest, digest), eq(requests.holder, mine.holder));
  // A hold that cannot be changed runs out by itself.
  const holdUntil = (heldUntil: SQL) => db.update(requests).set({ heldUntil }).where(held).then(ignore, ignore);
  const heartbeat = setInterval(() => holdUntil(HOLD), (HOLD_SECONDS * 1000) / 3);
  try {
    const reply = await work(database.watchingTenant(tenantId, (tx) => markWritten(tx, mine)));
    await db
      .update(requests)
      .set({ sealedReply: seal(reply, apiKey, digest), expiresAt: KEPT })
      .where(and(held, isNull(requests.sealedReply)));
    return { reply, replayed: false };
  } catch (error) {
    // Any other failure may have come after a commit.
    await (error instanceof Refusal ? db.delete(requests).where(held) : holdUntil(sql`now()`));
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}

/** A sealed reply cannot be searched, so all that may hold their words go. Others' requests still do not run twice. */
export async function eraseReplies(tx: Sql, subject: string): Promise<Erased> {
  const theirs = await deleteCounting(tx, requests, eq(requests.subject, subject));
  const blank = { sealedReply: ERASED_REPLY, subject: null, expiresAt: KEPT };
  await tx.update(requests).set(blank).where(eq(requests.subject, ANYBODY));
  return { idempotent_requests: theirs };
}

/** Takes the key if it is free, or if its holder is gone and wrote nothing. */
async function claim(db: Sql, request: Claim): Promise<boolean> {
  await db.delete(requests).where(lt(requests.expiresAt, sql`now()`));
  const fresh = { ...request, heldUntil: HOLD, expiresAt: KEPT };
  const claimed = await db
    .insert(requests)
    .values(fresh)
    .onConflictDoUpdate({
      target: [requests.tenantId, requests.digest],
      set: fresh,
      setWhere: and(
        eq(requests.inputDigest, request.inputDigest),
        isNull(requests.sealedReply),
        not(requests.hasWritten),
        ABANDONED,
      ),
    })
    .returning({ digest: requests.digest });
  return claimed.length > 0;
}

/** Sealed. Nothing if it may yet come, and a refusal if it never will. */
async function firstReply(db: Sql, { digest, inputDigest }: Claim): Promise<string | undefined> {
  const [first] = await db
    .select({ ...getTableColumns(requests), isAbandoned: ABANDONED })
    .from(requests)
    .where(eq(requests.digest, digest));
  if (!first) return undefined;
  if (first.inputDigest !== inputDigest) throw conflict("this key was already used for a different request.");
  if (first.sealedReply === ERASED_REPLY) {
    throw conflict("the first request was done, and an erasure has removed its reply.");
  }
  if (first.sealedReply === null && first.hasWritten && first.isAbandoned) {
    throw conflict(
      "the first request was cut short after it had made changes. See what it did before you send another.",
    );
  }
  return first.sealedReply ?? undefined;
}

/** Also stops a holder that was only slow from committing what its successor is doing too. */
async function markWritten(tx: Sql, { digest, holder }: Claim): Promise<void> {
  const [current] = await tx
    .update(requests)
    .set({ hasWritten: true })
    .where(eq(requests.digest, digest))
    .returning({ holder: requests.holder });
  // An erasure may have removed the claim.
  if (current && current.holder !== holder) {
    throw conflict("a repeat of this request has taken its place.", { retryAfterSeconds: 1 });
  }
}

function conflict(cause: string, options?: Refusal["options"]): Refusal {
  return new Refusal("conflict", `Idempotency-Key: ${cause}`, options);
}

function ignore(): void {}
