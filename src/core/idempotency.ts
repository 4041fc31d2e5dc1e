import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, isNull, lt, sql } from "drizzle-orm";
import { idempotentRequests as requests } from "../../drizzle/schema/tenancy.ts";
import { deleteCounting } from "../platform/database/bulk.ts";
import type { Sql } from "../platform/database/database.ts";
import { sha256 } from "../platform/digest.ts";
import { Refusal } from "../platform/errors.ts";
import { seal, unseal } from "../platform/seal.ts";
import type { Erased } from "./subjects.ts";

const REPLY_KEPT = sql`now() + interval '24 hours'`;
/** If a process dies mid-request, nobody knows whether the work was done. Its claim holds retries off this long. */
const CLAIM_KEPT = sql`now() + interval '10 minutes'`;
const POLL_MS = 100;
const POLLS = 100;
const ERASED_REPLY = "";

/** For a request that names no end user, yet may read their memory. */
export const ANYBODY = "";

export interface Attempt {
  apiKey: string;
  idempotencyKey: string;
  /** A hash of the operation and its input. */
  inputDigest: string;
  /** The end user whose words the reply may hold, `ANYBODY`, or null for none. */
  subject: string | null;
}

/**
 * Does `work` once per API key and idempotency key, and gives repeats the first reply.
 * A reply may hold a new API key, so it is stored sealed with the caller's own, which we do not keep.
 */
export async function once(
  db: Sql,
  { apiKey, idempotencyKey, inputDigest, subject }: Attempt,
  work: () => Promise<string>,
): Promise<{ reply: string; replayed: boolean }> {
  const digest = sha256(JSON.stringify([apiKey, idempotencyKey]));
  const thisRequest = eq(requests.digest, digest);

  for (let poll = 0; !(await claim(db, { digest, inputDigest, subject })); poll++) {
    const [first] = await db.select().from(requests).where(thisRequest);
    if (first && first.inputDigest !== inputDigest) {
      throw new Refusal("conflict", "Idempotency-Key: this key was already used for a different request.");
    }
    if (first?.sealedReply === ERASED_REPLY) {
      throw new Refusal(
        "conflict",
        "Idempotency-Key: the first request was done, and an erasure has removed its reply.",
      );
    }
    if (first?.sealedReply) return { reply: unseal(first.sealedReply, apiKey, digest), replayed: true };
    if (poll === POLLS) {
      throw new Refusal("conflict", "Idempotency-Key: the first request with this key has not finished.", {
        retryAfterSeconds: 10,
      });
    }
    await sleep(POLL_MS);
  }

  const reply = await work().catch(async (error: unknown) => {
    await db.delete(requests).where(thisRequest);
    throw error;
  });
  await db
    .update(requests)
    .set({ sealedReply: seal(reply, apiKey, digest), expiresAt: REPLY_KEPT })
    .where(and(thisRequest, isNull(requests.sealedReply)));
  return { reply, replayed: false };
}

/** A sealed reply cannot be searched, so all that may hold their words go. Others' requests still do not run twice. */
export async function eraseReplies(tx: Sql, subject: string): Promise<Erased> {
  const theirs = await deleteCounting(tx, requests, eq(requests.subject, subject));
  const blank = { sealedReply: ERASED_REPLY, subject: null, expiresAt: REPLY_KEPT };
  await tx.update(requests).set(blank).where(eq(requests.subject, ANYBODY));
  return { idempotent_requests: theirs };
}

async function claim(db: Sql, request: Omit<typeof requests.$inferInsert, "expiresAt">): Promise<boolean> {
  await db.delete(requests).where(lt(requests.expiresAt, sql`now()`));
  const claimed = await db
    .insert(requests)
    .values({ ...request, expiresAt: CLAIM_KEPT })
    .onConflictDoNothing()
    .returning({ digest: requests.digest });
  return claimed.length > 0;
}
