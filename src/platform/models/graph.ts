import { join } from "node:path";
import { ensureFiles, type OnProgress } from "./download.ts";
import type { ModelInput, Setup } from "./model-process.ts";
import { sessionOptions } from "./session-options.ts";
import { type GraphName, readGraph, SOURCES } from "./sources.ts";
import { loadTokenizer } from "./tokenizer.ts";

/** Loads one of our graphs into this process, over the publisher's weights, which it downloads if need be. */
export async function loadGraph(
  name: GraphName,
  { modelDir, hubUrl, threads }: Setup,
  onProgress: OnProgress,
): Promise<(input: ModelInput) => Promise<Float32Array>> {
  // First, so that a platform with no runtime downloads nothing.
  const { InferenceSession, Tensor } = await import("onnxruntime-node");
  const source = SOURCES[name];
  const folder = join(modelDir, source.repository);
  await ensureFiles(source, folder, hubUrl, onProgress);

  const encode = await loadTokenizer(folder, source.mostTokens);
  // The runtime maps the file, so only those rows of the vocabulary table that texts use take memory.
  const options = sessionOptions(threads, { model_external_initializers_file_folder_path: folder });
  const session = await InferenceSession.create(readGraph(name), options);
  return async (input) => {
    const ids = BigInt64Array.from(encode(input), BigInt);
    const { output } = await session.run({
      ids: new Tensor("int64", ids, [1, ids.length]),
      ...(session.inputNames.includes("breach") && { breach: new Tensor("float32", [Number(input[2] === "breach")]) }),
    });
    return Float32Array.from(output?.data as Float32Array);
  };
}
