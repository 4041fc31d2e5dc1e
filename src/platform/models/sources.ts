import { readFileSync } from "node:fs";
import { z } from "zod";
import { packagePath } from "../package.ts";

const source = z.object({
  repository: z.string(),
  revision: z.string(),
  mostTokens: z.number(),
  files: z.record(z.string(), z.object({ bytes: z.number(), sha256: z.string() })),
});

/** A publisher's files, at the revision that our graph was made for. */
export type Source = z.output<typeof source>;

export const SOURCES = z
  .object({ verifier: source, embedder: source })
  .parse(JSON.parse(readFileSync(packagePath("models/sources.json"), "utf8")));

export type GraphName = keyof typeof SOURCES;

/** The ONNX graph, which holds our adapter and points into the publisher's `model.safetensors` for the rest. */
export function readGraph(name: GraphName): Buffer {
  return readFileSync(packagePath("models", `${name}.onnx`));
}
