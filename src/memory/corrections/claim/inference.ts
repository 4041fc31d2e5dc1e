import { LRUCache } from "lru-cache";
import type { Context } from "../../../core/context.ts";
import { sha256 } from "../../../platform/digest.ts";
import type { Urgency } from "../../../platform/models/local-model.ts";
import type { Pair } from "../../../platform/models/model-process.ts";
import { HOUR_MS } from "../../../platform/time.ts";

/** The verifier's log-odds that a premise entails a hypothesis, and that it contradicts it. */
export interface Inference {
  entailment: number;
  contradiction: number;
}

/** A stream is judged as it arrives and again whole, and a note each time that it is recalled. */
const recent = new LRUCache<string, Inference>({ max: 50_000, ttl: HOUR_MS });

export async function inferenceBy(
  { verifier, tenant: { tenantId } }: Context,
  pair: Pair,
  signal: AbortSignal,
  urgency: Urgency,
): Promise<Inference> {
  const key = sha256(JSON.stringify([tenantId, pair]));
  const known = recent.get(key);
  if (known) return known;
  const [logits] = await verifier.run([pair], { tenantId, urgency, signal });
  const inference = inferenceOf(logits as Float32Array);
  recent.set(key, inference);
  return inference;
}

export function inferenceOf([entailment = 0, neutral = 0, contradiction = 0]: Iterable<number>): Inference {
  const odds = (own: number, other: number) => own - Math.log(Math.exp(neutral) + Math.exp(other));
  return { entailment: odds(entailment, contradiction), contradiction: odds(contradiction, entailment) };
}
