import { availableParallelism } from "node:os";

export interface Setup {
  model: string;
  modelDir: string;
  hubUrl: string;
}

/** A small model gains little from more, and the server needs cores too. */
const MOST_THREADS = 4;

/** Loads a model into this process, from its folder or else from the hub. */
export async function loadPipeline(
  { model, modelDir, hubUrl }: Setup,
  onProgress: (percent: number) => void = () => {},
): Promise<(text: string) => Promise<Float32Array>> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { env, pipeline } = await import("@huggingface/transformers");
  Object.assign(env, { cacheDir: modelDir, localModelPath: modelDir, remoteHost: hubUrl });
  const extract = await pipeline("feature-extraction", model, {
    dtype: "q8",
    session_options: { intraOpNumThreads: Math.min(MOST_THREADS, Math.ceil(availableParallelism() / 2)) },
    progress_callback: (event) => {
      if (event.status === "progress_total") onProgress(event.progress);
    },
  });
  return async (text) => Float32Array.from((await extract(text, { pooling: "mean" })).data as Float32Array);
}
