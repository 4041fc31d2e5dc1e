import { z } from "zod";
import type { StoredGist } from "../../../../drizzle/schema/conversations.ts";
import { normalised, similarity, type Vector } from "../../../core/embeddings/vector.ts";
import { countTerms, termsOf } from "../../../core/search/terms.ts";
import { SMALL_TALK } from "./cues.ts";

/** What some messages are about. */
export interface Gist {
  /** Distinct, the most frequent first. */
  terms: readonly string[];
  /** Absent without a model that can read them. */
  vector?: Vector | undefined;
}

export const storedGist = z.object({
  terms: z.array(z.string()),
  spaceId: z.string().optional(),
  vector: z.base64().optional(),
}) satisfies z.ZodType<StoredGist>;

const IDLE_TERMS = new Set(termsOf(SMALL_TALK));

/** The stems of the words that say what a text is about, with repeats. */
export const tellingTermsOf = (text: string) => termsOf(text).filter((term) => !IDLE_TERMS.has(term));

/** The gist of several texts together. It has a vector if any of them has. */
export function merge(gists: readonly Gist[]): Gist {
  const counts = countTerms(gists.flatMap((gist) => gist.terms));
  const terms = [...counts].sort((a, b) => b[1] - a[1]).map(([term]) => term);
  const [first, ...rest] = gists.flatMap(({ vector }) => (vector ? [vector] : []));
  const sum = first && rest.reduce((total, next) => total.map((value, i) => value + (next[i] ?? 0)), first);
  return { terms, vector: sum && normalised(sum) };
}

/** From 0 to 1: the cosine of two sets of terms. */
export function sharedWords(a: Gist, b: Gist): number {
  const known = new Set(a.terms);
  const shared = b.terms.filter((term) => known.has(term)).length;
  return shared && shared / Math.sqrt(a.terms.length * b.terms.length);
}

/** The cosine, counted up from `floor`, where the model puts unrelated texts. Undefined unless both have a vector. */
export function sharedMeaning(a: Gist, b: Gist, floor: number): number | undefined {
  if (!a.vector || a.vector.length !== b.vector?.length) return undefined;
  return Math.min(1, Math.max(0, similarity(a.vector, b.vector) - floor) / (1 - floor));
}

export function storeGist({ terms, vector }: Gist, spaceId: string | undefined): StoredGist {
  const bytes = vector && Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
  return { terms: [...terms], ...(bytes && { spaceId, vector: bytes.toString("base64") }) };
}

/** Without its vector if another model made that. */
export function restoreGist(stored: StoredGist, spaceId: string | undefined): Gist {
  if (!stored.vector || stored.spaceId !== spaceId) return { terms: stored.terms };
  // Copied, since floats must be aligned.
  const { buffer, length } = new Uint8Array(Buffer.from(stored.vector, "base64"));
  return { terms: stored.terms, vector: new Float32Array(buffer, 0, Math.floor(length / 4)) };
}
