import { resolve } from "node:path";
import { expect } from "vitest";
import { clientFor } from "./client.ts";

/** One download cache for every test, kept between runs. */
export const MODEL_DIR = resolve(process.env.ERRATA_MODEL_DIR ?? "node_modules/.cache/errata-models");

/** A server with all three local models and its workers, which a busy machine does not make `degraded`. */
export const WITH_MODELS = {
  ERRATA_WORKERS: "on",
  ERRATA_EMBEDDING: "local",
  ERRATA_VERIFIER: "local",
  ERRATA_MODEL_DIR: MODEL_DIR,
  HF_ENDPOINT: process.env.HF_ENDPOINT,
  ERRATA_SEARCH_TIMEOUT_MS: "60000",
  ERRATA_VERIFIER_TIMEOUT_MS: "60000",
};

/** Waits until `/ready` says that the embedders and the verifier are ready. */
export function modelsReady({ url }) {
  return expect
    .poll(() => clientFor(url).get("/ready"), { timeout: 110_000 })
    .toMatchObject({ embedding: "ready", verifier: "ready" });
}
