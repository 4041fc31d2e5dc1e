import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { calibrationOf } from "../src/core/embeddings/calibration.ts";
import { normalised } from "../src/core/embeddings/vector.ts";
import { inferenceOf } from "../src/memory/corrections/claim/inference.ts";
import type { Embed, Models } from "../src/memory/corrections/evaluation/in-memory.ts";
import { readConfig } from "../src/platform/config.ts";
import { sha256 } from "../src/platform/digest.ts";
import { createLog } from "../src/platform/log.ts";
import type { LocalModel } from "../src/platform/models/local-model.ts";
import { openLocalModels } from "../src/platform/models/local-models.ts";
import type { ModelInput } from "../src/platform/models/model-process.ts";
import { LOCAL_MODEL, readGraph } from "../src/platform/models/sources.ts";

const CACHE = "node_modules/.cache/errata";
const NEVER = new AbortController().signal;

/** The product's own local models. Their outputs are kept on disk, so that scoring a change of code takes seconds. */
export function openModels(): Required<Omit<Models, "makesClaims">> & { close(): void } {
  const config = readConfig({
    ERRATA_MODEL_DIR: `${CACHE}-models`,
    ...process.env,
    ERRATA_EMBEDDING: "local",
    ERRATA_VERIFIER: "local",
  });
  const local = openLocalModels(config, createLog("warn"));
  const hashOf = (name: "embedder" | "verifier") =>
    createHash("sha256").update(readGraph(name)).digest("hex").slice(0, 12);
  const embedBy =
    (run: (text: string) => Promise<Float32Array>): Embed =>
    async (texts) => {
      const vectors = [];
      for (const text of texts) vectors.push(normalised(await run(text)));
      return vectors;
    };
  const verify = remembered(local.verifier, hashOf("verifier"));
  return {
    general: { embed: embedBy(remembered(local.localEmbedder, "general")), model: calibrationOf(LOCAL_MODEL) },
    claims: embedBy(remembered(local.claimEmbedder, hashOf("embedder"))),
    infer: async (...pair) => inferenceOf(await verify(pair)),
    close: local.close,
  };
}

function remembered<Input extends ModelInput>(
  model: LocalModel<Input>,
  version: string,
): (input: Input) => Promise<Float32Array> {
  mkdirSync(`${CACHE}/outputs`, { recursive: true });
  const file = `${CACHE}/outputs/${version}.tsv`;
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  const known = new Map(lines.map((line) => line.split("\t") as [string, string]));
  return async (input) => {
    const key = sha256(JSON.stringify(input)).slice(0, 24);
    const encoded = known.get(key);
    if (encoded) return new Float32Array(Uint8Array.from(Buffer.from(encoded, "base64")).buffer);
    await model.load(NEVER);
    const [output] = (await model.run([input], { tenantId: "quality", urgency: "query", signal: NEVER })) as [
      Float32Array,
    ];
    known.set(key, Buffer.from(output.buffer, output.byteOffset, output.byteLength).toString("base64"));
    appendFileSync(file, `${key}\t${known.get(key)}\n`);
    return output;
  };
}
