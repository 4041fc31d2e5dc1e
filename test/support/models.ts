import { expect, vi } from "vitest";
import { clientFor } from "./client.ts";
import { MODEL_DIR } from "./prepare-models.ts";

export { MODEL_DIR };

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

/** Waits, in a test or a hook, until `/ready` says that the embedders and the verifier are ready. */
export function modelsReady({ url }) {
  const ready = { embedding: "ready", verifier: "ready" };
  return vi.waitFor(async () => expect(await clientFor(url).get("/ready")).toMatchObject(ready), {
    timeout: 110_000,
    interval: 200,
  });
}
