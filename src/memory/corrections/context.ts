import type { Context } from "../../core/context.ts";
import type { Correction } from "./correction.ts";
import type { CorrectionIndex } from "./index/correction-index.ts";
import type { IndexCache } from "./index/index-cache.ts";

export interface CorrectionsContext extends Context {
  indexes: Pick<IndexCache, "current" | "refresh" | "noticeOf">;
  /** Those in `indexes` that have no stored vector, since they are not in service today, and whether that is all. */
  unstored?: { corrections: readonly Correction[]; isAll?: boolean };
}

/** A context in which other corrections are in service: a past moment's, or those after an approval. */
export function supposing(
  ctx: CorrectionsContext,
  index: CorrectionIndex<Correction>,
  unstored: CorrectionsContext["unstored"],
): CorrectionsContext {
  const noticeOf = ctx.indexes.noticeOf.bind(ctx.indexes);
  return { ...ctx, indexes: { current: async () => index, refresh: async () => index, noticeOf }, unstored };
}
