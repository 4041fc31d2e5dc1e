import type { InferenceSession } from "onnxruntime-node";

/** `settings` are ONNX Runtime's `session.*` keys. */
export function sessionOptions(threads: number, settings: object = {}): InferenceSession.SessionOptions {
  return {
    intraOpNumThreads: threads,
    // A thread that spins while it waits for work takes its core from the server and the other models.
    extra: { session: { intra_op: { allow_spinning: "0" }, inter_op: { allow_spinning: "0" }, ...settings } },
  };
}
