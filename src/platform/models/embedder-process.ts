// The local model's own process, so that neither its work nor a crash in its native code reaches the server.
import { loadPipeline } from "./embedding-pipeline.ts";

export type Report =
  | { type: "progress"; percent: number }
  | { type: "ready" }
  | { type: "vector"; vector: Float32Array }
  | { type: "failed"; reason: string };

const report = (message: Report) => process.send?.(message);

// A terminal signals the whole process group, and the server still needs the model while it drains.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));

try {
  const embed = await loadPipeline(JSON.parse(process.argv[2] ?? ""), (percent) =>
    report({ type: "progress", percent }),
  );
  process.on("message", async (text: string) => report({ type: "vector", vector: await embed(text) }));
  report({ type: "ready" });
} catch (error) {
  report({ type: "failed", reason: String(error) });
}
