import type { Span } from "../../../text/token.ts";

/** Of each list in a reply. One block is enough to stop an answer; the rest only guide its rewrite. */
export const MAX_HITS = 100;

export interface Hit<C> {
  correction: C;
  span: Span;
  /** A sentence for a person. */
  reason: string;
  /** How likely it is that the answer repeats the mistake, from 0 to 1. */
  confidence: number;
}

export const DOUBTS = ["unsure", "other_value", "right_in_another_domain", "depends_on_audience"] as const;

export interface Warning<C> extends Hit<C> {
  doubt: (typeof DOUBTS)[number];
}

/** Each list is best first, and a correction is in one of them at most. */
export interface Verdict<C> {
  blocks: Hit<C>[];
  warnings: Warning<C>[];
  /** The candidates that were weighed and cleared. */
  passed: Hit<C>[];
  /** A model that should have read the answer did not. */
  degraded: boolean;
}
