import type { Context } from "../../core/context.ts";
import type { IndexCache } from "./index/index-cache.ts";

export interface CorrectionsContext extends Context {
  indexes: Pick<IndexCache, "current" | "refresh">;
}
