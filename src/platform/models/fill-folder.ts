import { join } from "node:path";
import type { Config } from "../config.ts";
import { SetupError } from "../errors.ts";
import { ensureFiles, type Progress } from "./download.ts";
import { hasPipeline, LOCAL_MODEL, loadPipeline } from "./embedding-pipeline.ts";
import { SOURCES } from "./sources.ts";

/** Downloads whatever the folder lacks of every local model, whichever of them the settings turn on. */
export async function fillFolder(
  { modelDir, modelHubUrl: hubUrl }: Pick<Config, "modelDir" | "modelHubUrl">,
  onProgress: (repository: string, progress: Progress) => void,
): Promise<void> {
  const progressOf = (repository: string) => (progress?: Progress) => progress && onProgress(repository, progress);
  for (const source of Object.values(SOURCES)) {
    await ensureFiles(source, join(modelDir, source.repository), hubUrl, progressOf(source.repository));
  }
  await loadPipeline({ modelDir, hubUrl, threads: 1 }, progressOf(LOCAL_MODEL));
  // The library carries on from memory when it cannot save a file.
  if (!hasPipeline(modelDir)) throw new SetupError(`${LOCAL_MODEL} could not be saved in ${modelDir}.`);
}
