// The local model's own process, so that neither its work nor a crash in its native code reaches the server.
import { availableParallelism } from "node:os";

export interface Setup {
  model: string;
  modelDir: string;
  hubUrl: string;
}

export type Report =
  | { type: "progress"; percent: number }
  | { type: "ready" }
  | { type: "vector"; vector: Float32Array }
  | { type: "failed"; reason: string };

/** A model this small gains nothing from more, and the server needs cores too. */
const MOST_THREADS = 4;

const report = (message: Report) => process.send?.(message);

async function load({ model, modelDir, hubUrl }: Setup): Promise<(text: string) => Promise<Float32Array>> {
  const { env, pipeline } = await import("@huggingface/transformers");
  Object.assign(env, { cacheDir: modelDir, localModelPath: modelDir, remoteHost: hubUrl });
  const extract = await pipeline("feature-extraction", model, {
    dtype: "q8",
    session_options: { intraOpNumThreads: Math.min(MOST_THREADS, Math.ceil(availableParallelism() / 2)) },
    progress_callback: (event) => {
      if (event.status === "progress_total") report({ type: "progress", percent: event.progress });
    },
  });
  return async (text) => Float32Array.from((await extract(text, { pooling: "mean" })).data as Float32Array);
}

// A terminal signals the whole process group, and the server still needs the model while it drains.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));

try {
  const embed = await load(JSON.parse(process.argv[2] ?? ""));
  process.on("message", async (text: string) => report({ type: "vector", vector: await embed(text) }));
  report({ type: "ready" });
} catch (error) {
  report({ type: "failed", reason: String(error) });
}
