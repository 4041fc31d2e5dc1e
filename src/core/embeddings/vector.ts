import pgvector from "pgvector";
import { INDEXED_SIZES } from "../../../drizzle/schema/embeddings.ts";

/** Of length 1, or all zeros. */
export type Vector = Float32Array;

/** Further digits would be lost to half precision. */
const STORED_STEPS = 1e5;

export function normalised(raw: Float32Array): Vector {
  const length = Math.sqrt(similarity(raw, raw));
  return length > 0 ? raw.map((value) => value / length) : raw;
}

/** The cosine of two vectors of one model. */
export function similarity(a: Vector, b: Float32Array | Int8Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

/** Undefined for a vector too large for any index, which is then always scanned. */
export function indexedSizeFor(dimensions: number): number | undefined {
  return INDEXED_SIZES.find((size) => size >= dimensions);
}

/** pgvector's text form. Padding changes no inner product. */
export function toStored(vector: Vector): string {
  const padded = Array.from({ length: indexedSizeFor(vector.length) ?? vector.length }, (_, i) => vector[i] ?? 0);
  return pgvector.toSql(padded.map((value) => Math.round(value * STORED_STEPS) / STORED_STEPS));
}

export function fromStored(stored: string, dimensions: number): Vector {
  return new Float32Array(JSON.parse(stored)).subarray(0, dimensions);
}
