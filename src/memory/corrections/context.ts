import type { Context } from "../../core/context.ts";
import type { IndexCache } from "./serving/index-cache.ts";

export interface CorrectionsContext extends Context {
  indexes: Pick<IndexCache, "current" | "refresh">;
}
