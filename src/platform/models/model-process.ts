// A local model's own process, so that neither its work nor a crash in its native code reaches the server.
import type { OnProgress, Progress } from "./download.ts";
import { loadEmbedding } from "./embedding.ts";
import { loadGraph } from "./graph.ts";
import type { SOURCES } from "./sources.ts";

export interface Setup {
  model: keyof typeof SOURCES;
  modelDir: string;
  hubUrl: string;
  threads: number;
}

/** With `breach`, a second adapter tells whether the premise goes against the hypothesis, a fact or a rule. */
export type Pair = readonly [premise: string, hypothesis: string, task?: "breach"];
export type ModelInput = string | Pair;

export type Report =
  | { type: "progress"; progress: Progress | undefined }
  | { type: "ready" }
  /** Undefined: the model could not take this input. */
  | { type: "output"; output: Float32Array | undefined }
  | { type: "failed"; reason: string };

/** A download comes in thousands of pieces, and each report costs the server a little. */
const PROGRESS_EVERY_MS = 100;

const report = (message: Report) => process.send?.(message);

async function load(setup: Setup): Promise<(input: ModelInput) => Promise<Float32Array>> {
  let reportedAt = -Infinity;
  const onProgress: OnProgress = (progress) => {
    const isAtAnEnd = progress?.bytes === 0 || (progress && progress.bytes === progress.totalBytes);
    if (!isAtAnEnd && performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = performance.now();
    report({ type: "progress", progress });
  };
  if (setup.model !== "general") return loadGraph(setup.model, setup, onProgress);
  const embed = await loadEmbedding(setup, onProgress);
  return (text) => embed(String(text));
}

// A terminal signals the whole process group, and the server still needs the model while it drains.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));

try {
  const run = await load(JSON.parse(process.argv[2] ?? ""));
  // A model that can take no input at all fails here, with a reason that quotes no user.
  await run("Hello.");
  // Reading a vocabulary leaves much garbage, which a process that allocates so little would keep.
  globalThis.gc?.();
  process.on("message", async (input: ModelInput) =>
    report({ type: "output", output: await run(input).catch(() => undefined) }),
  );
  report({ type: "ready" });
} catch (error) {
  report({ type: "failed", reason: error instanceof Error ? error.message : String(error) });
}
