import { createHash } from "node:crypto";
import { embedsClaims } from "../../platform/models/local-models.ts";
import { readGraph, SOURCES } from "../../platform/models/sources.ts";
import type { Context } from "../context.ts";
import { settingsOf } from "../settings/settings.ts";
import { type Embedder, LOCAL_ENDPOINT } from "./space.ts";

export const CLAIM_MODEL = SOURCES.embedder.repository;

let embedder: Embedder | undefined;

/** The local model that makes the vectors of claims, whichever model serves the tenant otherwise. Undefined: off. */
export function claimEmbedderOf({ tenant, config }: Pick<Context, "tenant" | "config">): Embedder | undefined {
  if (!embedsClaims(config) || !settingsOf(tenant).semanticRetrieval) return undefined;
  embedder ??= { spaceId: claimSpaceId(), owner: "operator", model: CLAIM_MODEL, ...LOCAL_ENDPOINT };
  return embedder;
}

/** The graph holds the adapter, so a new adapter makes a new space. */
function claimSpaceId(): string {
  return createHash("sha256")
    .update(SOURCES.embedder.revision)
    .update(readGraph("embedder"))
    .digest("hex")
    .slice(0, 16);
}
