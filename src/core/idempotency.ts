import { setTimeout as sleep } from "node:timers/promises";
import { eq, lt, sql } from "drizzle-orm";
import { idempotentRequests as requests } from "../../drizzle/schema/tenancy.ts";
import type { Sql } from "../platform/database/database.ts";
import { sha256 } from "../platform/digest.ts";
import { Refusal } from "../platform/errors.ts";
import { seal, unseal } from "../platform/seal.ts";

const REPLY_KEPT = sql`now() + interval '24 hours'`;
/** If a process dies mid-request, nobody knows whether the work was done. Its claim holds retries off this long. */
const CLAIM_KEPT = sql`now() + interval '10 minutes'`;
const POLL_MS = 100;
const POLLS = 100;

export interface Attempt {
  apiKey: string;
  idempotencyKey: string;
  /** A hash of the operation and its input. */
  inputDigest: string;
}

/**
 * Does `work` once per API key and idempotency key, and gives repeats the first reply.
 * A reply may hold a new API key, so it is stored sealed with the caller's own, which we do not keep.
 */
export async function once(
  db: Sql,
  { apiKey, idempotencyKey, inputDigest }: Attempt,
  work: () => Promise<string>,
): Promise<{ reply: string; replayed: boolean }> {
  const digest = sha256(JSON.stringify([apiKey, idempotencyKey]));
  const thisRequest = eq(requests.digest, digest);

  for (let poll = 0; !(await claim(db, digest, inputDigest)); poll++) {
    const [first] = await db.select().from(requests).where(thisRequest);
    if (first && first.inputDigest !== inputDigest) {
      throw new Refusal("conflict", "Idempotency-Key: this key was already used for a different request.");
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
    .where(thisRequest);
  return { reply, replayed: false };
}

async function claim(db: Sql, digest: string, inputDigest: string): Promise<boolean> {
  await db.delete(requests).where(lt(requests.expiresAt, sql`now()`));
  const claimed = await db
    .insert(requests)
    .values({ digest, inputDigest, expiresAt: CLAIM_KEPT })
    .onConflictDoNothing()
    .returning({ digest: requests.digest });
  return claimed.length > 0;
}
